// The near side's chances through the game, by the review or else by the network's view.

import { possessive } from "../model/commentary.js";
import { courseOf, nameOf } from "../model/game.js";
import { SYMBOLS, isReviewed, markAt, markedPlies, pickedMove, swingAt, verdictsOf } from "../model/review.js";
import { byId, element, enable, say } from "./dom.js";

/** @import {State} from "../model/state.js" */

/** @param {State} state */
export function drawGraph(state) {
  const { view, side, review, reviewing, wantsThoughts } = state;
  const isOfReview = Boolean(reviewing) || (review && (isReviewed(state) || !wantsThoughts));
  byId("course").hidden = !isOfReview && !wantsThoughts;
  if (byId("course").hidden) return;

  const values = isOfReview ? reviewValues(state) : courseOf(state);
  const x = (number) => (100 * number) / Math.max(1, view.plies.length);
  const y = (number) => 50 - 48 * (side === 0 ? values[number] : -values[number]);
  const points = values.map((_, number) => `${x(number)} ${y(number)}`).join("L");
  const draw = (name, path) => byId("graph").querySelector(`.${name}`).setAttribute("d", path);
  draw("line", points && `M${points}`);
  draw("area", points && `M0 100L${points}V100Z`);
  draw("cursor", `M${x(pickedMove(state))} 0V100`);

  const flag = (index) => {
    const mark = markAt(state, index);
    const shown = element("span", mark, SYMBOLS[mark]);
    shown.dataset.number = String(index + 1);
    Object.assign(shown.style, { left: `${x(index + 1)}%`, top: `${y(index + 1)}%` });
    return shown;
  };
  byId("flags").replaceChildren(...markedPlies(state).filter((index) => index + 1 < values.length).map(flag));
  byId("next-mark").hidden = !review && !reviewing;
  enable({ "next-mark": markedPlies(state).length > 0 });
  say("graph-title", `${possessive(nameOf(state, side))} win chance after each move, by the ${isOfReview ? "review" : "network's view"}. A draw counts as half.`);
}

/** South's, from the start. @param {State} state @returns {number[]} */
function reviewValues(state) {
  if (!state.review) return [];
  const [start] = swingAt(state, 0);
  return [state.view.plies[0].side === 0 ? start : -start, ...verdictsOf(state).map(({ value }) => value)];
}
