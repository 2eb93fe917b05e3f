// The review's panel.

import { SIDES } from "../model/api.js";
import { authority, headline } from "../model/commentary.js";
import { nameOf } from "../model/game.js";
import { keyMove, summaryOf } from "../model/review.js";
import { byId, element, enable, say, tableRow } from "./dom.js";

/** @type {[string, (summary: ReturnType<typeof summaryOf>) => string | number][]} */
const ROWS = [
  ["Best moves", ({ best, moves }) => `${best} of ${moves}`],
  ["Inaccuracies ?!", ({ inaccuracy }) => inaccuracy],
  ["Mistakes ?", ({ mistake }) => mistake],
  ["Blunders ??", ({ blunder }) => blunder],
  ["Seeds lost a move", ({ seedsLost }) => seedsLost?.toFixed(1) ?? "–"],
];

/** @param {import("../model/state.js").State} state */
export function drawReview(state) {
  byId("findings").hidden = !state.review;
  if (!state.review) return;
  say("headline", headline(state));
  say("authority", authority(state.review));
  SIDES.forEach((name, side) => say(`summary-${name}`, nameOf(state, side)));
  const summaries = SIDES.map((_, side) => summaryOf(state, side));
  byId("summary").replaceChildren(...ROWS.map(([heading, figure]) => tableRow(heading, summaries.map((one) => element("td", "", String(figure(one)))))));
  enable({ "key-move": Boolean(keyMove(state)) });
}
