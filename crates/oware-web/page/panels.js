// The text and figures around the board. Whatever comes from outside goes in as text, never as HTML.

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/** @param {string} tag @param {string} [className] @param {string} [text] @returns {HTMLElement} */
export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {string} text @param {boolean} [isProblem] */
export function notify(text, isProblem = false) {
  byId("notice").textContent = text;
  byId("notice").classList.toggle("problem", isProblem);
}

/** Shows an error, unless it only means that something else has started. @param {Error} error */
export function report(error) {
  if (error.name !== "AbortError") notify(`${error.message[0].toUpperCase()}${error.message.slice(1)}.`, true);
}

/** @param {string} rules */
export function showRules(rules) {
  for (const part of document.querySelectorAll("[data-rules]")) {
    part.hidden = !part.dataset.rules.split(" ").includes(rules);
  }
}

/** @param {[string, string][]} tags */
export function showTags(tags) {
  const known = tags.filter(([name, value]) => value !== "?" && name !== "OwareFormat");
  byId("tags").replaceChildren(...known.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

/**
 * @param {import("./api.js").Ply[]} plies
 * @param {number} cursor the plies played in the position shown
 * @param {number} ownSide
 */
export function showMoves(plies, cursor, ownSide) {
  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  const items = [undefined, ...plies].map((ply, index) => {
    const text = ply ? ply.letter + (ply.gain ? `+${ply.gain}` : "") : "Start";
    const button = element("button", ply?.side === ownSide ? "own" : "", text);
    button.dataset.cursor = String(index);
    button.ariaLabel = ply ? `Move ${index}: ${text}` : text;
    // One tab stop for the whole list; the arrow keys move within it.
    button.tabIndex = index === cursor ? 0 : -1;
    if (index === cursor) button.ariaCurrent = "step";
    const item = element("li");
    item.append(button);
    return item;
  });
  list.replaceChildren(...items);
  list.scrollTop = items[cursor].offsetTop - list.clientHeight / 2;
  if (hadFocus) items[cursor].firstChild.focus({ preventScroll: true });
}
