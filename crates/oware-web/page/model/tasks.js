// What should be going on in a state, and the state that each outcome leads to. A task lasts for
// just as long as it is listed here with the same input, so no answer can come to the wrong state.

import { analysisOf, courseOf, courseSubjectOf, endOf, gameOf, isBusy, isReplyDue, subjectOf } from "./game.js";
import { notOpened, notPlayed, opened, played, sown } from "./play.js";
import { loaded } from "./records.js";
import { reviewed, verdictsOf } from "./review.js";
import { READY, problem } from "./state.js";

/** @import {State} from "./state.js" */

/**
 * @typedef {object} Task
 * @property {object} input
 * @property {(state: State, outcome: any) => State} done
 * @property {(state: State, cause: string) => State} [failed]
 */

/** Milliseconds in which the person sees their own move, and in which to read of a capture that wasn't acted out. */
const [GLANCE, READING] = [500, 1200];

/** @param {State} state @returns {Record<string, Task>} */
export function tasksOf(state) {
  const all = { ...openingTask(state), ...(state.view && { ...moveTasks(state), ...adviceTasks(state), ...fileTasks(state) }) };
  return Object.fromEntries(Object.entries(all).filter(([, task]) => task));
}

/** @param {State} state */
const openingTask = ({ opening }) => ({ open: opening && { input: { game: opening.game, view: opening.view }, done: opened, failed: notOpened } });

/** @param {State} state */
function moveTasks(state) {
  const { phase, view, opponent, pace } = state;
  const [ply, { moves }] = [view.plies.at(-1), view.game];
  return {
    move: phase.name === "sent" && { input: { game: gameOf(state, phase.letter) }, done: played, failed: notPlayed },
    sow: phase.name === "sowing" && { input: { moves, ply, end: view.end }, done: sown },
    rest: phase.name === "resting" && { input: { moves, time: ply.gain && !pace ? READING : GLANCE }, done: (now) => ({ ...now, phase: READY }) },
    reply: isReplyDue(state) && { input: { game: view.game, opponent }, done: played, failed: notPlayed },
  };
}

/** @param {State} state */
function adviceTasks(state) {
  const { view: { game, scenes }, opponent, wantsHint, wantsThoughts, reviewing } = state;
  const known = courseOf(state);
  const failed = (now, cause) => ({ ...now, wantsHint: false, wantsThoughts: false, notice: problem(cause) });
  return {
    analysis: (wantsHint || wantsThoughts) && !isBusy(state) && !endOf(state) && !analysisOf(state) && {
      input: { game: gameOf(state), opponent },
      done: (now, found) => ({ ...now, analysis: { subject: subjectOf(now), found } }),
      failed,
    },
    graph: wantsThoughts && !isBusy(state) && known.length < scenes.length && {
      input: { game, opponent, from: known.length },
      done: (now, values) => ({ ...now, course: { subject: courseSubjectOf(now), moves: game.moves, values: [...known, ...values] } }),
      failed,
    },
    review: reviewing && {
      input: { game, from: verdictsOf(state).length },
      done: reviewed,
      failed: (now, cause) => ({ ...now, reviewing: null, notice: problem(cause) }),
    },
  };
}

/** @param {State} state */
function fileTasks({ loading, saving, view }) {
  return {
    load: loading && { input: { ...loading, rules: view.game.rules }, done: loaded, failed: (now, cause) => ({ ...now, loading: null, fileNotice: problem(cause) }) },
    save: saving && { input: saving, done: (now) => ({ ...now, saving: null }), failed: (now, cause) => ({ ...now, saving: null, fileNotice: problem(cause) }) },
  };
}
