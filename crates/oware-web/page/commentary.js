// The game in words.

import { SIDES, STORES } from "./api.js";
import { endOf, isOwnTurn } from "./state.js";

const list = new Intl.ListFormat("en-GB");

/** @param {number} side @param {number} ownSide @returns {string} */
const name = (side, ownSide) => (side === ownSide ? "You" : SIDES[side]);

/** @param {import("./api.js").Ply} ply @param {number} ownSide @returns {string} */
export function sowing({ side, letter }, ownSide) {
  return `${name(side, ownSide)} ${side === ownSide ? "sow" : "sows"} ${letter}…`;
}

/** The last turn, and what comes next. @param {import("./state.js").State} state @param {boolean} isBusy @returns {string} */
export function status(state, isBusy) {
  const { view, cursor, side } = state;
  const [end, other] = [endOf(state), SIDES[1 - side]];
  if (end?.winner === null) return "A draw, 24 to 24.";
  if (end) return `${end.winner === side ? "You win" : `${other} wins`}, ${end.seeds[end.winner]} to ${end.seeds[1 - end.winner]}.`;
  const own = view.plies[cursor - 1]?.side === side ? "Move again." : "Your move.";
  const theirs = isBusy ? `${other} is thinking…` : `${other} moves when you press “Play from here”.`;
  return `${lastTurn(state)} ${isOwnTurn(state) ? own : theirs}`.trim();
}

/** A turn is several moves where one earns another. @param {import("./state.js").State} state @returns {string} */
function lastTurn({ view, cursor, side }) {
  const played = view.plies.slice(0, cursor);
  const mover = played.at(-1)?.side;
  const turn = played.slice(played.findLastIndex((ply) => ply.side !== mover) + 1);
  if (!turn.length) return "";
  const stored = turn.flatMap((ply) => ply.sown).filter((place) => place >= STORES).length;
  const captured = turn.reduce((sum, ply) => sum + ply.gain, 0) - stored;
  const deeds = [`played ${turn.map((ply) => ply.letter).join(" then ")}`, stored && `stored ${stored}`, captured && `captured ${captured}`];
  return `${name(mover, side)} ${list.format(deeds.filter(Boolean))}.`;
}

/** Whatever about the position a newcomer would wonder at. @param {import("./state.js").State} state @returns {string} */
export function explanation(state) {
  const { view, cursor, side } = state;
  const end = endOf(state);
  if (end) {
    const added = (owner) => end.seeds[owner] - view.scenes[cursor].counts[STORES + owner];
    return `${lastTurn(state)} ${end.reason} That is ${added(side)} more for you, and ${added(1 - side)} for ${SIDES[1 - side]}.`.trim();
  }
  // The reply may have come too soon for it to be read.
  const slam = view.plies.slice(Math.max(0, cursor - 2), cursor).findLast((ply) => ply.is_grand_slam);
  return slam ? `${slam.letter} would have captured every seed in the row. Such a grand slam captures nothing.` : "";
}

/** The board, for a screen reader. @param {number[]} counts @param {number} side @returns {string} */
export function narration(counts, side) {
  const row = (owner) => `${counts.slice(6 * owner, 6 * owner + 6).join(", ")}; store ${counts[STORES + owner]}.`;
  return `Your pits: ${row(side)} ${SIDES[1 - side]}'s pits: ${row(1 - side)}`;
}
