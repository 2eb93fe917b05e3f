// The model with a stand-in for the browser and the server, whose tasks end when a test says so.
// Its game has no rules: sides alternate, F captures 2, and South wins after `length` plies.

import { LETTERS } from "../page/model/api.js";
import { message, status } from "../page/model/commentary.js";
import { open } from "../page/model/play.js";
import { initial } from "../page/model/state.js";
import { Runner } from "../page/shell/runner.js";

export const offer = (id, only_rules = null) => ({ id, name: id.toUpperCase(), only_rules, has_own_network: false, is_perfect: id === "perfect" });

export const SETUP = {
  rule_sets: ["oware", "bantumi"],
  rules: "oware",
  position: "",
  opponents: [offer("own", "oware"), offer("medium"), offer("hard"), offer("perfect", "bantumi")],
  opponent: "medium",
  max_file_bytes: 2 ** 20,
};

export function viewOf({ rules = "oware", position = "", moves = "" }, length = Infinity) {
  const scene = (index) => ({ counts: [...Array(12).fill(4), 0, 0], mover: index % 2, refusals: Array(6).fill(null) });
  const ply = (letter, index) => ({ letter, side: index % 2, origin: LETTERS.indexOf(letter), sown: [], captured: [], gain: letter === "F" ? 2 : 0 });
  return {
    game: { rules, position, moves },
    scenes: Array.from({ length: moves.length + 1 }, (_, index) => scene(index)),
    plies: [...moves].map(ply),
    end: moves.length >= length ? { winner: 0, seeds: [30, 18], reason: "It is over." } : null,
  };
}

const tick = () => new Promise(setImmediate);

export class Table {
  /** The tasks that have been started and not stopped, by name. */
  pending = new Map();

  constructor(length = Infinity) {
    const perform = (name) => (input, { signal, onProgress }) =>
      new Promise((resolve, reject) => {
        this.pending.set(name, { input, resolve, reject, onProgress });
        signal.addEventListener("abort", () => this.pending.delete(name));
      });
    this.length = length;
    this.runner = new Runner(initial(SETUP, 0), new Proxy({}, { get: (_, name) => perform(name) }), () => {});
  }

  static async at(moves, { length, ...opening } = {}) {
    const table = new Table(length);
    return table.act(open, { game: { rules: "oware", moves }, ...opening }).finish("open");
  }

  get state() { return this.runner.state; }
  get moves() { return this.state.view.game.moves; }
  get status() { return status(this.state); }
  get message() { return message(this.state).text; }
  get tasks() { return [...this.pending.keys()].sort(); }

  act(step, ...details) {
    this.runner.apply(step, ...details);
    return this;
  }

  /** Ends a task with `outcome`, which may be an error, or else with what the server would say. */
  async finish(name, outcome = this.#usual(name)) {
    const { resolve, reject } = this.pending.get(name);
    this.pending.delete(name);
    (outcome instanceof Error ? reject : resolve)(outcome);
    await tick();
    return this;
  }

  async settle() {
    while (this.tasks.length) await this.finish(this.tasks[0]);
    return this;
  }

  #usual(name) {
    const { game, from } = this.pending.get(name).input;
    const verdict = (letter) => ({ mark: "Aa".includes(letter) ? "blunder" : null, best: letter < "a" ? "C" : "c", value: letter < "a" ? -0.5 : 0.5, value_lost: "Aa".includes(letter) ? 0.5 : 0, seeds_lost: 1, exact: false });
    const outcomes = {
      open: () => viewOf(game, this.length),
      move: () => viewOf(game, this.length),
      reply: () => viewOf({ ...game, moves: game.moves + (game.moves.length % 2 ? "b" : "B") }, this.length),
      analysis: () => ({ best: "C" }),
      graph: () => Array(game.moves.length + 1 - from).fill(0),
      review: () => ({ judge: "J", verdicts: [...game.moves.slice(from, from + 2)].map(verdict) }),
    };
    return outcomes[name]?.();
  }
}
