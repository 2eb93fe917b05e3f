// Games that come from a file, or go to one.

import { HUMAN, SIDES } from "./api.js";
import { open } from "./play.js";
import { findOpponent, opponentsFor } from "./seating.js";
import { problem } from "./state.js";

/** @import {Header, Listing} from "./api.js" */
/** @import {Notice, State} from "./state.js" */

/** Where a side changed hands, a remark on each player's first move says who it was. */
const HANDOVER = /\s*\[%player ([^\]]*)\]/;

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
    total === 0 && `“${name}” can't be read as a game. ${advice}`,
    total > records.length && `The list has the first ${listed} of its ${read} games.`,
    total > 0 && problem && `What follows game ${read} can't be read.`,
  ].filter(Boolean);
  return sentences.length ? { text: sentences.join(" "), isProblem: total === 0 || Boolean(problem), detail: problem ?? undefined } : null;
}

/** Seats the person and the opponent as they last were, if a person played it. @param {State} state @param {number} listed @returns {State} */
export function openRecord(state, listed) {
  const { game, tags, result, review, notes, opponents, ...record } = state.listing.records[listed];
  const [header, remarks] = [{ tags, result, listed }, { ...record.remarks }];
  const names = playersOf(header).map((name, side) => findOpponent(state.setup, opponents[side])?.name ?? name);
  let side = names.indexOf(HUMAN);
  const players = [...game.moves].map((letter, index) => {
    const [mover, remark] = [letter < "a" ? 0 : 1, remarks[index + 1]];
    names[mover] = remark?.text.match(HANDOVER)?.[1] ?? names[mover];
    if (remark) remarks[index + 1] = { ...remark, text: remark.text.replace(HANDOVER, "").trim() };
    if (names[mover] === HUMAN) side = mover;
    return names[mover];
  });
  const rival = side < 0 || names[1 - side] === HUMAN ? undefined : names[1 - side];
  const opponent = opponentsFor(state.setup, game.rules).find(({ name }) => name === rival)?.id ?? rival;
  return open(state, { game, header, remarks, review, notes, players, opponent, side: Math.max(side, 0), isPaused: true });
}

/** The game of the file that is on the board, or -1. @param {State} state @returns {number} */
export const listedIndex = ({ listing, header, view }) => (listing?.records[header?.listed]?.game.moves === view.game.moves ? header.listed : -1);

/** @param {State} state @param {string} date such as 2027.01.31 @returns {State} */
export function save(state, date) {
  const { view, players, header, review } = state;
  const remarks = { ...state.remarks };
  const [south, north] = SIDES.map((_, side) => {
    const own = [...players.keys()].filter((index) => view.plies[index].side === side);
    const firsts = own.filter((index, turn) => players[index] !== players[own[turn - 1]]);
    for (const index of firsts.length > 1 ? firsts : []) {
      const { marks = "", text = "" } = remarks[index + 1] ?? {};
      remarks[index + 1] = { marks, text: `${text} [%player ${players[index].replaceAll("]", ")")}]` };
    }
    const seated = side === state.side ? HUMAN : findOpponent(state.setup, state.opponent).name;
    return [...new Set(firsts.map((index) => players[index]))].join(" and ") || seated;
  });
  /** @type {Header["tags"]} */
  const tags = [["Event", "oware serve"], ["Date", date], ["South", south], ["North", north]];
  return { ...state, saving: { game: view.game, tags, result: null, ...header, remarks, review }, fileNotice: null };
}
