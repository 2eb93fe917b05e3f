// The game on this page: whose turn it is, and what is shown of it.

import { LETTERS, SIDES, ask } from "./api.js";
import { Board } from "./board.js";
import { byId, notify, showAnalysis, showGraph, showMoves, showRules } from "./panels.js";

export class Table {
  /** @type {import("./api.js").View} */ view;
  /** The plies played in the position shown. */
  cursor = 0;
  side = 0;
  opponent = "";
  /** Milliseconds for each seed sown. */
  pace = 0;
  #showsThoughts = false;
  #isBusy = false;
  #board = new Board(byId("board"), (pit) => this.pick(pit));
  /** Ends whatever is going on when something else starts. */
  #activity = new AbortController();
  #thinking = new AbortController();
  /** South's values so far, and the network and moves that they are for. */
  #graph = { key: "", moves: "", values: /** @type {number[]} */ ([]) };

  /** @returns {import("./api.js").Scene} */
  get scene() {
    return this.view.scenes[this.cursor];
  }

  /** @returns {import("./api.js").End | null} */
  get end() {
    return this.cursor === this.view.plies.length ? this.view.end : null;
  }

  /** @returns {boolean} */
  get isOwnTurn() {
    return !this.end && this.scene.mover === this.side;
  }

  /** The game up to the position shown, and then `more`. @returns {import("./api.js").Game} */
  game(more = "") {
    return { ...this.view.game, moves: this.view.game.moves.slice(0, this.cursor) + more };
  }

  /**
   * Shows a view at its last position. The opponent moves if it is to, unless `isPaused`.
   * @param {import("./api.js").View} view
   */
  open(view, isPaused = false) {
    return this.#start(async (signal) => {
      [this.view, this.cursor] = [view, view.plies.length];
      if (!isPaused) await this.#letOpponentMove(signal);
    });
  }

  /** @param {number} pit */
  pick(pit) {
    if (this.#isBusy || this.end) return;
    const refusal = this.scene.refusals[pit % 6];
    if (Math.floor(pit / 6) !== this.side) notify("Your pits are the near row.");
    else if (!this.isOwnTurn) notify(`It is ${SIDES[this.scene.mover]}'s move here.`);
    else if (refusal) notify(`${LETTERS[pit]} ${refusal}.`, true);
    else {
      this.#start(async (signal) => {
        await this.#perform(await ask("view", { game: this.game(LETTERS[pit]) }, signal), signal);
        await this.#letOpponentMove(signal);
      });
    }
  }

  /** Carries on from the position shown, dropping any later moves. */
  resume() {
    return this.#start(async (signal) => {
      this.view = await ask("view", { game: this.game() }, signal);
      await this.#letOpponentMove(signal);
    });
  }

  /** @param {number} cursor */
  browse(cursor) {
    return this.#start(async () => {
      this.cursor = Math.max(0, Math.min(cursor, this.view.plies.length));
    });
  }

  undo() {
    const ply = this.#lastOwnPly();
    if (ply < 0) return;
    this.cursor = ply;
    this.resume();
  }

  async hint() {
    if (this.#isBusy || !this.isOwnTurn) return;
    const { action, best } = await this.#analyse(this.#activity.signal);
    this.#board.suggest(6 * this.side + action);
    notify(`The network would play ${best}.`);
  }

  toggleThoughts() {
    this.#showsThoughts = !this.#showsThoughts;
    byId("think").ariaPressed = String(this.#showsThoughts);
    byId("thoughts").hidden = byId("course").hidden = !this.#showsThoughts;
    showMoves(this.view.plies, this.cursor, this.side);
    this.#think().catch(report);
  }

  /** @param {(signal: AbortSignal) => Promise<void>} activity */
  async #start(activity) {
    this.#activity.abort();
    const { signal } = (this.#activity = new AbortController());
    this.#isBusy = true;
    byId("board").ariaBusy = "true";
    notify("");
    await activity(signal).catch(report);
    if (signal.aborted) return;
    this.#isBusy = false;
    this.#draw();
    this.#think().catch(report);
  }

  /** @param {AbortSignal} signal */
  async #letOpponentMove(signal) {
    while (!this.end && !this.isOwnTurn) {
      this.#draw();
      const question = { game: this.game(), opponent: this.opponent, seed: Math.floor(Math.random() * 2 ** 32) };
      await this.#perform(await ask("reply", question, signal), signal);
    }
  }

  /**
   * Acts out the last move of `view`.
   * @param {import("./api.js").View} view
   * @param {AbortSignal} signal
   */
  async #perform(view, signal) {
    [this.view, this.cursor] = [view, view.plies.length];
    const ply = view.plies.at(-1);
    this.#draw();
    this.#board.show(view.scenes.at(-2), { isOpen: false });
    byId("status").textContent = `${ply.side === this.side ? "You sow" : `${SIDES[ply.side]} sows`} ${ply.letter}…`;
    await this.#board.perform(ply, this.pace, signal);
  }

  #draw() {
    const { view, cursor, side, scene } = this;
    this.#board.face(side);
    const isOpen = this.isOwnTurn && !this.#isBusy;
    const last = view.plies[cursor - 1];
    this.#board.show(scene, { isOpen, isOver: Boolean(this.end), lastPit: last?.origin });
    showMoves(view.plies, cursor, side);
    showRules(view.game.rules);
    byId("status").textContent = `${last && !this.end ? this.#describe(last) : ""} ${this.#situation()}`.trim();
    if (this.end && !this.#isBusy) notify(this.end.reason);
    if (!this.#isBusy) byId("narration").textContent = this.#narrate();
    byId("board").ariaBusy = String(this.#isBusy);
    byId("resume").hidden = this.#isBusy || Boolean(this.end) || (isOpen && cursor === view.plies.length);
    byId("hint").ariaDisabled = String(!isOpen);
    byId("undo").ariaDisabled = String(this.#lastOwnPly() < 0);

    const link = Object.entries({ ...view.game, side: SIDES[side].toLowerCase(), opponent: this.opponent });
    const hash = `#${new URLSearchParams(link.filter(([, value]) => value))}`;
    // Safari throws if the history is rewritten too often.
    if (hash !== location.hash) history.replaceState(null, "", hash);
  }

  /** @param {import("./api.js").Ply} ply @returns {string} */
  #describe({ side, letter, gain, captured }) {
    const won = gain ? ` and ${captured.length ? "captured" : "stored"} ${gain}` : "";
    return `${side === this.side ? "You" : SIDES[side]} played ${letter}${won}.`;
  }

  /** @returns {string} */
  #situation() {
    const { end, side } = this;
    const other = SIDES[1 - side];
    if (end?.winner === null) return "A draw, 24 to 24.";
    if (end) return `${end.winner === side ? "You win" : `${other} wins`}, ${end.seeds[end.winner]} to ${end.seeds[1 - end.winner]}.`;
    if (!this.isOwnTurn) return this.#isBusy ? `${other} is thinking…` : `${other} to move.`;
    return this.view.plies[this.cursor - 1]?.side === side ? "Move again." : "Your move.";
  }

  /** The board in words, for a screen reader. @returns {string} */
  #narrate() {
    const { counts } = this.scene;
    const row = (side) => `${counts.slice(6 * side, 6 * side + 6).join(", ")}; store ${counts[12 + side]}.`;
    return `Your pits: ${row(this.side)} ${SIDES[1 - this.side]}'s pits: ${row(1 - this.side)}`;
  }

  /** @returns {number} */
  #lastOwnPly() {
    return this.view.plies.slice(0, this.cursor).findLastIndex((ply) => ply.side === this.side);
  }

  /** @param {AbortSignal} signal @returns {Promise<import("./api.js").Analysis>} */
  #analyse(signal) {
    return ask("analysis", { game: this.game(), opponent: this.opponent }, signal);
  }

  async #think() {
    this.#thinking.abort();
    if (!this.#showsThoughts) return;
    const { signal } = (this.#thinking = new AbortController());
    const { view: { game }, scene, cursor, opponent, side } = this;
    showAnalysis(this.end ? null : await this.#analyse(signal), scene, scene.mover === side ? "you" : SIDES[scene.mover]);

    const key = [game.rules, game.position, opponent].join();
    const known = key === this.#graph.key && game.moves.startsWith(this.#graph.moves) ? this.#graph.values : [];
    const values = [...known, ...(await ask("graph", { game, opponent, from: known.length }, signal))];
    this.#graph = { key, moves: game.moves, values };
    showGraph(values.map((value) => (side === 0 ? value : -value)), cursor);
  }
}

/** Shows an error, unless it only means that something else has started. @param {Error} error */
export function report(error) {
  if (error.name !== "AbortError") notify(`${error.message[0].toUpperCase()}${error.message.slice(1)}.`, true);
}
