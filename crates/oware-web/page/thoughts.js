// The network's view: its figures for the position shown, and its graph of the game.

import { SIDES, ask } from "./api.js";
import { byId, element } from "./panels.js";
import { endOf, gameOf } from "./state.js";

export class Thoughts {
  #isShown = false;
  #thinking = new AbortController();
  /** South's values so far, and the network and moves that they are for. */
  #graph = { key: "", moves: "", values: /** @type {number[]} */ ([]) };

  toggle() {
    this.#isShown = !this.#isShown;
    byId("think").ariaPressed = String(this.#isShown);
    byId("thoughts").hidden = byId("course").hidden = !this.#isShown;
  }

  /** Marks the figures as those of another position. */
  outdate() {
    this.#thinking.abort();
    byId("thoughts").ariaBusy = "true";
    byId("verdict").textContent = "Thinking…";
  }

  /** @param {import("./state.js").State} state */
  async update(state) {
    this.outdate();
    if (!this.#isShown) return;
    const { signal } = (this.#thinking = new AbortController());
    const { view: { game, scenes }, cursor, opponent, side } = state;
    const analysis = endOf(state) ? null : await ask("analysis", { game: gameOf(state), opponent }, signal);
    showAnalysis(analysis, scenes[cursor], scenes[cursor].mover === side ? "you" : SIDES[scenes[cursor].mover]);
    byId("thoughts").ariaBusy = "false";

    const key = [game.rules, game.position, opponent].join();
    const known = key === this.#graph.key && game.moves.startsWith(this.#graph.moves) ? this.#graph.values : [];
    const values = [...known, ...(await ask("graph", { game, opponent, from: known.length }, signal))];
    this.#graph = { key, moves: game.moves, values };
    showGraph(values.map((value) => (side === 0 ? value : -value)), cursor);
  }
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
function showAnalysis(analysis, scene, mover) {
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
function showGraph(values, cursor) {
  const x = (index) => (100 * index) / Math.max(1, values.length - 1);
  const points = values.map((value, index) => `${x(index)} ${50 - 48 * value}`).join("L");
  const draw = (name, path) => byId("graph").querySelector(`.${name}`).setAttribute("d", path);
  draw("line", `M${points}`);
  draw("area", `M0 100L${points}V100Z`);
  draw("cursor", `M${x(cursor)} 0V100`);
}
