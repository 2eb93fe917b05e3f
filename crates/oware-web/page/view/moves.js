// The strip of moves under the board.

import { SYMBOLS, markAt, pickedMove } from "../model/review.js";
import { byId, differ, element, enable } from "./dom.js";

/** @import {State} from "../model/state.js" */

/** @param {State} state @param {State} before */
export function drawMoves(state, before) {
  const [strip, { view, cursor, isJudging }] = [byId("moves"), state];
  const hadFocus = strip.contains(document.activeElement);
  const isNew = differ(state, before, "view", "review", "remarks", "header");
  if (isNew) strip.replaceChildren(...view.plies.map((_, index) => chip(state, index)));
  enable({ first: cursor > 0 || isJudging, previous: cursor > 0 || isJudging, next: cursor < view.plies.length, last: cursor < view.plies.length });
  if (!isNew && !differ(state, before, "cursor", "isJudging")) return;

  // One tab stop for the whole strip; the arrow keys move within it.
  const [picked, buttons] = [pickedMove(state), strip.querySelectorAll("button")];
  buttons.forEach((button, index) => {
    button.ariaCurrent = index + 1 === picked ? "step" : null;
    button.tabIndex = index + 1 === Math.max(picked, 1) ? 0 : -1;
  });
  const stop = buttons[Math.max(picked, 1) - 1];
  if (!stop) return;
  // It scrolls only if it must, so that the move under a finger stays there.
  const [left, room] = [stop.offsetLeft - strip.scrollLeft, strip.clientWidth - stop.offsetWidth];
  if (left < 0 || left > room) strip.scrollLeft = stop.offsetLeft - room / 2;
  if (hadFocus) stop.focus({ preventScroll: true });
}

/** @param {State} state @param {number} index @returns {HTMLElement} */
function chip(state, index) {
  const [{ letter, gain, side }, mark, remark] = [state.view.plies[index], markAt(state, index), state.remarks[index + 1]];
  const written = letter + (gain ? `+${gain}` : "");
  const symbol = mark ? SYMBOLS[mark] : (remark?.marks.match(/[!?]{1,2}/)?.[0] ?? "");
  const button = element("button", [side === 0 && "south", mark, remark?.text && "remarked"].filter(Boolean).join(" "));
  button.append(element("small", "", String(index + 1)), element("span", "", written + symbol));
  button.dataset.number = String(index + 1);
  button.ariaLabel = [`Move ${index + 1}: ${written}`, mark, remark?.text && "with a remark"].filter(Boolean).join(", ");
  const item = element("li");
  item.append(button);
  return item;
}
