// Questions about the game on the board.

import { HUMAN, SIDES } from "./api.js";

/** @import {State} from "./state.js" */

/** @param {State} state @returns {import("./api.js").End | null} */
export const endOf = ({ view, cursor }) => (cursor === view.plies.length ? view.end : null);

/** @param {State} state @returns {number} */
export const moverOf = ({ view, cursor }) => view.scenes[cursor].mover;

/** @param {State} state @returns {boolean} */
export const isOwnTurn = (state) => !endOf(state) && moverOf(state) === state.side;

/** @param {State} state @returns {boolean} */
export const isReplyDue = (state) => !state.opening && state.phase.name === "ready" && !state.isPaused && !endOf(state) && !isOwnTurn(state);

/** Whether the position is about to change by itself. @param {State} state @returns {boolean} */
export const isBusy = (state) => Boolean(state.opening) || state.phase.name !== "ready" || isReplyDue(state);

/** @param {State} state @returns {boolean} */
export const canMove = (state) => !isBusy(state) && isOwnTurn(state);

/** @param {State} state @returns {boolean} */
export const canResume = (state) => !isBusy(state) && !endOf(state) && !(isOwnTurn(state) && state.cursor === state.view.plies.length);

/** The plies before the latest of the person's side, or -1. @param {State} state @returns {number} */
export const undoPoint = ({ view, cursor, side }) => view.plies.slice(0, cursor).findLastIndex((ply) => ply.side === side);

/** The game up to the position shown, and then `more`. @param {State} state @returns {import("./api.js").Game} */
export const gameOf = ({ view, cursor }, more = "") => ({ ...view.game, moves: view.game.moves.slice(0, cursor) + more });

/** Whether this is other people's game. @param {State} state @returns {boolean} */
export const isOnlooker = ({ header, players }) => Boolean(header) && players.length > 0 && !players.includes(HUMAN);

/** Whoever made a ply is “You” only if that was the person, on the side that is still theirs. @param {State} state @param {number} index @returns {string} */
export function nameAt({ view, players, side }, index) {
  const mover = view.plies[index].side;
  return mover === side && players[index] === HUMAN ? "You" : SIDES[mover];
}

/** What to call a side, by who last moved for it. @param {State} state @param {number} side @returns {string} */
export function nameOf(state, side) {
  const last = state.view.plies.findLastIndex((ply) => ply.side === side);
  if (last >= 0) return nameAt(state, last);
  return side === state.side && !isOnlooker(state) ? "You" : SIDES[side];
}

/** By the rules, or else by the result that a record declares, as for a game that was resigned. @param {State} state @returns {number | null} */
export function winnerOf({ view, header }) {
  if (view.end) return view.end.winner;
  const [south, north] = header?.result?.match(/^(\d+)\D(\d+)$/)?.slice(1).map(Number) ?? [];
  return south === north ? null : Number(north > south);
}

/** Names the position shown and the network that advises on it. @param {State} state @returns {string} */
export const subjectOf = (state) => JSON.stringify([gameOf(state), state.opponent]);

/** @param {State} state @returns {import("./api.js").Analysis | null} */
export const analysisOf = (state) => (state.analysis?.subject === subjectOf(state) ? state.analysis.found : null);

/** Names the game's start and the network that draws its graph. @param {State} state @returns {string} */
export const courseSubjectOf = (state) => subjectOf({ ...state, cursor: 0 });

/** South's values by the network, for as many of this game's positions as are known. @param {State} state @returns {number[]} */
export function courseOf(state) {
  const { course, view } = state;
  if (course?.subject !== courseSubjectOf(state)) return [];
  const parting = [...course.moves].findIndex((letter, index) => letter !== view.game.moves[index]);
  return parting < 0 ? course.values : course.values.slice(0, parting + 1);
}
