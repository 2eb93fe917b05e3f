// Games that come from a file, or go to one.

import { HUMAN, SIDES } from "./api.js";
import { open } from "./play.js";
import { findOpponent } from "./seating.js";
import { problem } from "./state.js";

/** @import {Header, Listing} from "./api.js" */
/** @import {Notice, State} from "./state.js" */

/** Between the players of a side that changed hands. */
const AND = " and ";

/** @param {Header} header @param {string} wanted @returns {string | undefined} */
export const tagOf = ({ tags }, wanted) => tags.find(([name]) => name.toLowerCase() === wanted.toLowerCase())?.[1];

/** South's and North's. @param {Header} header @returns {string[]} */
export const playersOf = (header) => SIDES.map((side) => tagOf(header, side) || "?");

/** @param {State} state @param {File} file @param {number} chosen when, which tells it from the one before @returns {State} */
export function load(state, file, chosen) {
  const limit = state.setup.max_file_bytes;
  if (file.size <= limit) return { ...state, loading: { name: file.name, chosen, file }, fileNotice: null };
  return { ...state, fileNotice: problem(`that file is past the limit of ${limit / 2 ** 20} MB; \`oware replay\` reads larger ones`) };
}

/** @param {State} state @param {Listing} listing @returns {State} */
export function loaded(state, listing) {
  const next = { ...state, loading: null, fileNotice: shortfall(state.loading.name, listing) };
  return listing.records.length ? openRecord({ ...next, listing }, 0) : next;
}

/** What of a file is not listed. @param {string} name @param {Listing} listing @returns {Notice | null} */
function shortfall(name, { records, total, problem }) {
  const [listed, read] = [records.length, total].map((count) => count.toLocaleString("en-GB"));
  const advice = "Load takes a file that Save wrote, or a list of moves such as FfBe.";
  const sentences = [
    total === 0 && `“${name}” holds no game that can be read. ${advice}`,
    total > records.length && `The list has the first ${listed} of its ${read} games.`,
    total > 0 && problem && `What follows game ${read} can't be read.`,
  ].filter(Boolean);
  return sentences.length ? { text: sentences.join(" "), isProblem: total === 0 || Boolean(problem), detail: problem ?? undefined } : null;
}

/** Seats the person and the opponent as they were, if a person played it. @param {State} state @param {number} index @returns {State} */
export function openRecord(state, index) {
  const { game, tags, result, remarks, review, notes, opponents } = state.listing.records[index];
  const header = { tags, result };
  const names = playersOf(header).map((name, side) => findOpponent(state.setup, opponents[side])?.name ?? name);
  const own = names.findIndex((name) => name.split(AND).includes(HUMAN));
  const opponent = own < 0 || names[1 - own].split(AND).includes(HUMAN) ? undefined : (opponents[1 - own] ?? names[1 - own]);
  const players = [...game.moves].map((letter) => names[letter < "a" ? 0 : 1]);
  return open(state, { game, header, remarks, review, notes, players, opponent, side: Math.max(own, 0), isPaused: true });
}

/** The game of the file that is on the board, or -1. @param {State} state @returns {number} */
export const listedIndex = ({ listing, header }) => listing?.records.findIndex(({ tags }) => tags === header?.tags) ?? -1;

/** @param {State} state @param {string} date such as 2027.01.31 @returns {State} */
export function save(state, date) {
  const { view, players, header, remarks, review } = state;
  const playerOf = (side) => {
    const names = players.filter((_, index) => view.plies[index].side === side).flatMap((name) => name.split(AND));
    return [...new Set(names)].join(AND) || (side === state.side ? HUMAN : findOpponent(state.setup, state.opponent).name);
  };
  /** @type {Header["tags"]} */
  const tags = [["Event", "oware serve"], ["Date", date], ["South", playerOf(0)], ["North", playerOf(1)]];
  return { ...state, saving: { game: view.game, tags, result: null, ...header, remarks, review }, fileNotice: null };
}
