// Opening a game, moving in it, and going back.

import { HUMAN, LETTERS, SIDES } from "./api.js";
import { canMove, canResume, endOf, isBusy, moverOf, undoPoint } from "./game.js";
import { findOpponent, seat } from "./seating.js";
import { AT_REST, READY, problem } from "./state.js";

/** @import {View} from "./api.js" */
/** @import {Opening, State} from "./state.js" */

/** The game on the board stays until the server has drawn up this one. @param {State} state @param {Opening} opening @returns {State} */
export const open = (state, opening) => ({ ...state, ...AT_REST, opening });

/** @param {State} state @returns {State} */
export const newGame = (state, rules = (state.opening ?? state.view).game.rules) => open(state, { game: { rules, position: state.setup.position } });

/** @param {State} state @param {View} view @returns {State} */
export function opened(state, view) {
  const { side = state.side, isPaused = false, isJudging = false, header = null, remarks = {}, review = null, ...rest } = state.opening;
  const cursor = Math.min(rest.cursor ?? Infinity, view.plies.length);
  const sheet = { view, header, remarks, review, cursor, side, isPaused, isJudging };
  const next = seat({ ...state, ...AT_REST, ...sheet, opening: null, reviewing: null, progress: {} }, rest.opponent);
  const { name } = findOpponent(next.setup, next.opponent);
  const players = rest.players ?? view.plies.map((ply) => (header ? "?" : ply.side === side ? HUMAN : name));
  const text = [next.notice?.text, rest.notes?.length && `Note: ${rest.notes.join("; ")}.`].filter(Boolean).join(" ");
  return { ...next, players, notice: text ? { text } : null };
}

/** A game that the server refuses leaves the one before, or else the usual one. @param {State} state @param {string} cause @returns {State} */
export function notOpened(state, cause) {
  const what = state.opening.isNavigation ? "link" : "game";
  const notes = [`that ${what} can't be opened: ${cause}`];
  if (state.view) return { ...state, opening: null, notice: problem(notes[0]) };
  return open(state, { game: { rules: state.setup.rules, position: state.setup.position }, notes });
}

/** @param {State} state @param {number} pit @returns {State} */
export function pick(state, pit) {
  if (isBusy(state) || endOf(state)) return state;
  const refusal = state.view.scenes[state.cursor].refusals[pit % 6];
  if (Math.floor(pit / 6) !== state.side) return { ...state, notice: { text: "Your pits are the near row." } };
  if (!canMove(state)) return { ...state, notice: { text: `It is ${SIDES[moverOf(state)]}'s move here.` } };
  if (refusal) return { ...state, notice: { text: `${LETTERS[pit]} ${refusal}.`, isProblem: true } };
  return { ...state, ...AT_REST, phase: { name: "sent", letter: LETTERS[pit] } };
}

/** The server has added a move, by the person or the opponent, at the cursor. @param {State} state @param {View} view @returns {State} */
export function played(state, view) {
  const player = state.phase.name === "sent" ? HUMAN : findOpponent(state.setup, state.opponent).name;
  const before = cut(state);
  const sheet = { view, players: [...before.players, player], header: null, cursor: view.plies.length };
  return { ...before, ...sheet, isPaused: false, phase: { name: "sowing" }, progress: { ...state.progress, reply: null } };
}

/** The opponent tries again when it is asked to. @param {State} state @param {string} cause @returns {State} */
export const notPlayed = (state, cause) => ({ ...state, phase: READY, isPaused: true, notice: problem(cause) });

/** @param {State} state @returns {State} */
export const sown = (state) => ({ ...state, phase: state.players.at(-1) === HUMAN && !endOf(state) ? { name: "resting" } : READY });

/** Shows the position after `cursor` plies, and loses none. @param {State} state @param {number} cursor @returns {State} */
export const browse = (state, cursor) => ({ ...state, ...AT_REST, cursor: Math.max(0, Math.min(cursor, state.view.plies.length)), isPaused: true });

/** Plays on from the position shown. To try a judged move again, the person takes its side. @param {State} state @returns {State} */
export function resume(state) {
  if (!canResume(state)) return state;
  const side = state.isJudging ? moverOf(state) : state.side;
  const notice = side === state.side ? null : { text: `You now play ${SIDES[side]}.` };
  return { ...cut(state), ...AT_REST, side, notice, isPaused: false };
}

/** @param {State} state @returns {State} */
export function undo(state) {
  const cursor = undoPoint(state);
  return cursor < 0 || state.opening ? state : { ...cut({ ...state, cursor }), ...AT_REST, isPaused: false };
}

/** Drops the moves after the cursor, with all that was said of them. @param {State} state @returns {State} */
function cut(state) {
  const { view, cursor, players, remarks, review } = state;
  if (cursor === view.plies.length) return state;
  const game = { ...view.game, moves: view.game.moves.slice(0, cursor) };
  return {
    ...state,
    view: { game, scenes: view.scenes.slice(0, cursor + 1), plies: view.plies.slice(0, cursor), end: null },
    players: players.slice(0, cursor),
    header: null,
    reviewing: cursor > 0 ? state.reviewing : null,
    remarks: Object.fromEntries(Object.entries(remarks).filter(([ply]) => Number(ply) <= cursor)),
    review: review && cursor > 0 ? { ...review, verdicts: review.verdicts.slice(0, cursor) } : null,
  };
}
