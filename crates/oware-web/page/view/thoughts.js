// The network's view of the position shown.

import { SIDES } from "../model/api.js";
import { chance } from "../model/commentary.js";
import { analysisOf, endOf, isOnlooker, isOwnTurn, moverOf } from "../model/game.js";
import { findOpponent } from "../model/seating.js";
import { byId, element, say, tableRow } from "./dom.js";

/** @param {number} seeds @returns {string} */
const signed = (seeds) => `${seeds <= -0.05 ? "−" : "+"}${Math.abs(seeds).toFixed(1)}`;

/** @param {import("../model/state.js").State} state */
export function drawThoughts(state) {
  const { setup, opponent, view, cursor, wantsThoughts } = state;
  byId("think").ariaPressed = String(wantsThoughts);
  byId("thoughts").hidden = !wantsThoughts;
  const { name, has_own_network } = findOpponent(setup, opponent);
  say("adviser", has_own_network ? name : `The shipped ${view.game.rules} network`);

  // Until they are replaced, the figures of another position stay, dimmed.
  const analysis = analysisOf(state);
  byId("thoughts").ariaBusy = String(!analysis && !endOf(state));
  if (endOf(state)) byId("options").replaceChildren();
  if (!analysis) return say("verdict", endOf(state) ? "The game is over." : "Thinking…");

  const { proven, value, margin, best, moves } = analysis;
  const mover = isOwnTurn(state) && !isOnlooker(state) ? "you" : SIDES[moverOf(state)];
  const outlook = proven ? `a proven ${proven}` : `a ${chance(value)} chance and ${signed(margin)} seeds at the end`;
  say("verdict", `For ${mover}, ${outlook}. It would play ${best}.`);
  const rows = moves.map((option, action) => tableRow(option.move, cells(option, view.scenes[cursor].refusals[action])));
  rows[analysis.action].className = "best";
  byId("options").replaceChildren(...rows);
}

/** @param {import("../model/api.js").Option} option @param {string | null} refusal @returns {HTMLElement[]} */
function cells({ prior, value, margin, proven }, refusal) {
  if (refusal) return [Object.assign(element("td", "", refusal), { colSpan: 3 })];
  const share = element("td", "share", `${Math.round(100 * prior)}%`);
  share.style.setProperty("--share", share.textContent);
  const figures = value === null ? ["–", "–"] : [proven ?? chance(value), signed(margin)];
  return [share, ...figures.map((figure) => element("td", "", figure))];
}
