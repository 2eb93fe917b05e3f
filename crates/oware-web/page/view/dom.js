// Whatever comes from outside goes into the page as text, never as HTML.

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/** @param {string} tag @param {string} [className] @param {string} [text] @returns {HTMLElement} */
export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** A row of a table. @param {string} heading @param {HTMLElement[]} cells @returns {HTMLElement} */
export function tableRow(heading, cells) {
  const row = element("tr");
  row.append(Object.assign(element("th", "", heading), { scope: "row" }), ...cells);
  return row;
}

/** A screen reader repeats text that is set again, even to the same. @param {string} id @param {string} text */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** A button that can't be used keeps its place and its focus. @param {Record<string, boolean>} buttons by id */
export function enable(buttons) {
  for (const [id, isEnabled] of Object.entries(buttons)) byId(id).ariaDisabled = String(!isEnabled);
}

/** Whether any of `keys` differs between two states. @template T @param {T} state @param {T} before @param {...keyof T} keys @returns {boolean} */
export const differ = (state, before, ...keys) => keys.some((key) => state[key] !== before[key]);
