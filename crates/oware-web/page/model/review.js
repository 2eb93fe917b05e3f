// Asking for a review, what its verdicts add up to, and stepping through them.

import { isBusy, winnerOf } from "./game.js";
import { browse } from "./play.js";
import { tagOf } from "./records.js";

/** @import {Mark, Review, Verdict} from "./api.js" */
/** @import {State} from "./state.js" */

/** @type {Record<Mark, string>} */
export const SYMBOLS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
/** A side with this value or more is still in the game. It is a chance of 40%. */
const CONTENDING = -0.2;

/** Starts a review, or stops one. No verdict is lost, or made again. @param {State} state @returns {State} */
export function toggleReview(state) {
  const { reviewing, opening, view, cursor } = state;
  if (reviewing || opening || !view.plies.length) return { ...state, reviewing: null };
  return isReviewed(state) ? showKeyMove(state) : { ...state, reviewing: { moves: view.game.moves, cursor }, notice: null };
}

/** More verdicts have come. After the last, the key move is shown, unless the person has gone on. @param {State} state @param {Review} more @returns {State} */
export function reviewed(state, more) {
  const { review, reviewing, view, cursor } = state;
  // A file may have brought another judge's verdicts on the first moves.
  const judge = review?.judge.endsWith(more.judge) ? review.judge : [review?.judge, more.judge].filter(Boolean).join(", and then of ");
  const verdicts = [...verdictsOf(state), ...more.verdicts];
  const next = { ...state, review: verdicts.length ? { judge, verdicts } : null, progress: { ...state.progress, review: null } };
  if (verdicts.length < view.plies.length) return next;
  const hasStayed = reviewing.moves === view.game.moves && reviewing.cursor === cursor && !isBusy(state);
  return { ...(hasStayed ? showKeyMove(next) : next), reviewing: null };
}

/** @param {State} state @returns {Verdict[]} */
export const verdictsOf = ({ review }) => review?.verdicts ?? [];

/** @param {State} state @returns {boolean} */
export const isReviewed = (state) => state.review?.verdicts.length === state.view.plies.length;

/** Whether a ply was neither forced nor dealt by a match. @param {State} state @param {number} index @returns {boolean} */
export function isChosen({ view, header }, index) {
  const dealt = Number(header && tagOf(header, "OpeningPlies")) || 0;
  return index >= dealt && view.scenes[index].refusals.filter((refusal) => !refusal).length > 1;
}

/** @param {State} state @param {number} index @returns {Mark | null} */
export const markAt = (state, index) => (verdictsOf(state)[index]?.mark && isChosen(state, index) ? verdictsOf(state)[index].mark : null);

/** The plies that are marked. @param {State} state @returns {number[]} */
export const markedPlies = (state) => [...verdictsOf(state).keys()].filter((index) => markAt(state, index));

/** The mover's value with a best move, and with the one played. @param {State} state @param {number} index @returns {[number, number]} */
export function swingAt(state, index) {
  const { value, value_lost } = verdictsOf(state)[index];
  const own = state.view.plies[index].side === 0 ? value : -value;
  return [Math.min(own + value_lost, 1), own];
}

/**
 * The ply that a player should look at first. In a lost game that is the loser's costliest since they
 * were last in it, and it `isDecisive` if it is worse than an inaccuracy.
 * @param {State} state
 * @returns {{index: number, isDecisive: boolean} | null}
 */
export function keyMove(state) {
  if (!isReviewed(state)) return null;
  const [{ plies }, verdicts, winner] = [state.view, verdictsOf(state), winnerOf(state)];
  const hasLoser = winner !== null;
  const isLosers = (index) => plies[index].side !== winner;
  const lastChance = hasLoser ? [...plies.keys()].findLast((index) => isLosers(index) && swingAt(state, index)[0] >= CONTENDING) : 0;
  const suspects = markedPlies(state).filter((index) => !hasLoser || (isLosers(index) && index >= (lastChance ?? 0)));
  const costlier = (a, b) => verdicts[b].value_lost - verdicts[a].value_lost || verdicts[b].seeds_lost - verdicts[a].seeds_lost;
  const [index] = suspects.sort(costlier);
  return index === undefined ? null : { index, isDecisive: hasLoser && verdicts[index].mark !== "inaccuracy" };
}

/**
 * One side's chosen moves.
 * @param {State} state
 * @param {number} side
 * @returns {{moves: number, best: number, seedsLost: number | null} & Record<Mark, number>}
 */
export function summaryOf(state, side) {
  const { plies } = state.view;
  const own = verdictsOf(state).flatMap((verdict, index) => (plies[index].side === side && isChosen(state, index) ? [{ ...verdict, ...plies[index] }] : []));
  const count = (wanted) => own.filter(({ mark }) => mark === wanted).length;
  const losses = own.map(({ seeds_lost }) => seeds_lost).filter((seeds) => seeds !== null);
  return {
    moves: own.length,
    best: own.filter(({ best, letter }) => best.includes(letter)).length,
    inaccuracy: count("inaccuracy"),
    mistake: count("mistake"),
    blunder: count("blunder"),
    seedsLost: losses.length ? losses.reduce((sum, seeds) => sum + seeds) / losses.length : null,
  };
}

/** The number of the move that is picked, or 0. @param {State} state @returns {number} */
export const pickedMove = ({ cursor, isJudging }) => cursor + Number(isJudging);

/** Shows a move: a marked one before it is played, beside the better ones. @param {State} state @param {number} number from 1 @returns {State} */
export const showMove = (state, number) => (markAt(state, number - 1) ? { ...browse(state, number - 1), isJudging: true } : browse(state, number));

/** @param {State} state @returns {State} */
export const showKeyMove = (state) => (keyMove(state) ? showMove(state, keyMove(state).index + 1) : state);

/** After the last, it is the first again. @param {State} state @returns {State} */
export function showNextMark(state) {
  const marked = markedPlies(state);
  return marked.length ? showMove(state, (marked.find((index) => index >= pickedMove(state)) ?? marked[0]) + 1) : state;
}

/** A marked move takes two steps: one to judge it, and one to play it. @param {State} state @returns {State} */
export const stepOn = (state) => (state.isJudging ? browse : showMove)(state, state.cursor + 1);

/** @param {State} state @returns {State} */
export function stepBack(state) {
  if (state.isJudging) return browse(state, state.cursor);
  return markAt(state, state.cursor - 1) ? showMove(state, state.cursor) : browse(state, state.cursor - 1);
}
