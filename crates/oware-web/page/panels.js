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

/** @param {number} share @returns {string} */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} seeds @returns {string} */
const signed = (seeds) => `${seeds <= -0.05 ? "−" : "+"}${Math.abs(seeds).toFixed(1)}`;

/**
 * @param {import("./api.js").Analysis | null} analysis null once the game is over
 * @param {import("./api.js").Scene} scene
 * @param {string} mover what to call the player to move
 */
export function showAnalysis(analysis, scene, mover) {
  const row = ({ move, prior, value, margin, proven }, action) => {
    const line = element("tr", action === analysis.action ? "best" : "");
    line.append(Object.assign(element("th", "", move), { scope: "row" }));
    if (scene.refusals[action]) {
      line.append(Object.assign(element("td", "", scene.refusals[action]), { colSpan: 3 }));
      return line;
    }
    const share = element("td", "share", percent(prior));
    share.style.setProperty("--share", percent(prior));
    const figures = value === null ? ["–", "–"] : [proven ?? percent((1 + value) / 2), signed(margin)];
    line.append(share, ...figures.map((figure) => element("td", "", figure)));
    return line;
  };
  const outlook = ({ proven, value, margin, best }) =>
    proven
      ? `For ${mover}, a proven ${proven}. It would play ${best}.`
      : `For ${mover}, a ${percent((1 + value) / 2)} chance and ${signed(margin)} seeds at the end. It would play ${best}.`;
  byId("verdict").textContent = analysis ? outlook(analysis) : "The game is over.";
  byId("options").replaceChildren(...(analysis?.moves.map(row) ?? []));
}

/**
 * @param {number[]} values from -1 to 1, for each position
 * @param {number} cursor
 */
export function showGraph(values, cursor) {
  const x = (index) => (100 * index) / Math.max(1, values.length - 1);
  const points = values.map((value, index) => `${x(index)} ${50 - 48 * value}`).join("L");
  const draw = (name, path) => byId("graph").querySelector(`.${name}`).setAttribute("d", path);
  draw("line", `M${points}`);
  draw("area", `M0 100L${points}V100Z`);
  draw("cursor", `M${x(cursor)} 0V100`);
}
