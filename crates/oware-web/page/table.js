// The game on this page. Whatever happens makes a new state, and all that is shown is drawn from that.

import { LETTERS, SIDES, STORES, ask, insist } from "./api.js";
import { Board } from "./board.js";
import { explanation, narration, sowing, status } from "./commentary.js";
import { byId, notify, report, showMoves, showRules, showTags } from "./panels.js";
import { endOf, gameOf, isOwnTurn, otherGames, writeAddress } from "./state.js";
import { Thoughts } from "./thoughts.js";

/** @typedef {import("./state.js").State} State */

export class Table {
  /** @type {State} */ state;
  /** Milliseconds for each seed sown. */
  pace = 0;
  #isBusy = false;
  #board = new Board(byId("board"), (pit) => this.pick(pit));
  #thoughts = new Thoughts();
  /** Ends whatever is going on when something else starts. */
  #activity = new AbortController();
  /** @type {(state: State) => void} */ #onDraw;

  /** @param {(state: State) => void} onDraw shows the state in the menus */
  constructor(onDraw) {
    this.#onDraw = onDraw;
  }

  /**
   * Changes the state. The opponent then moves if it is to, unless that is paused.
   * @param {Partial<State>} changes
   * @param {{notice?: string, isNavigation?: boolean}} [how] after a navigation, the browser has the way back
   */
  change(changes, { notice = "", isNavigation = false } = {}) {
    return this.#start(async (signal) => {
      this.#set(changes, isNavigation);
      notify(notice);
      await this.#letOpponentMove(signal);
    });
  }

  /** @param {number} pit */
  pick(pit) {
    const { view, cursor, side } = this.state;
    if (this.#isBusy || endOf(this.state)) return;
    const { mover, refusals } = view.scenes[cursor];
    if (Math.floor(pit / 6) !== side) notify("Your pits are the near row.");
    else if (mover !== side) notify(`It is ${SIDES[mover]}'s move here.`);
    else if (refusals[pit % 6]) notify(`${LETTERS[pit]} ${refusals[pit % 6]}.`, true);
    else {
      this.#start(async (signal) => {
        byId("status").textContent = sowing({ side, letter: LETTERS[pit] }, side);
        await this.#perform(await this.#insist("view", { game: gameOf(this.state, LETTERS[pit]) }, signal), signal);
        await this.#letOpponentMove(signal);
      });
    }
  }

  /** Carries on from the position after `cursor` plies. @param {number} [cursor] */
  resume(cursor = this.state.cursor) {
    return this.#start(async (signal) => {
      const view = await this.#insist("view", { game: gameOf({ ...this.state, cursor }) }, signal);
      this.#set({ view, cursor, isPaused: false });
      await this.#letOpponentMove(signal);
    });
  }

  /** @param {number} cursor */
  browse(cursor) {
    return this.change({ cursor: Math.max(0, Math.min(cursor, this.state.view.plies.length)), isPaused: true });
  }

  undo() {
    if (this.#lastOwnPly() >= 0) this.resume(this.#lastOwnPly());
  }

  async hint() {
    if (this.#isBusy || !isOwnTurn(this.state)) return;
    const { opponent, side } = this.state;
    const { action, best } = await ask("analysis", { game: gameOf(this.state), opponent }, this.#activity.signal);
    this.#board.suggest(6 * side + action);
    notify(`The network would play ${best}.`);
  }

  toggleThoughts() {
    this.#thoughts.toggle();
    showMoves(this.state.view.plies, this.state.cursor, this.state.side);
    if (!this.#isBusy) this.#thoughts.update(this.state).catch(report);
  }

  /** The only place where the state changes. @param {Partial<State>} changes */
  #set(changes, isNavigation = false) {
    const before = this.state;
    const isSameGame = (changes.view ?? before.view).game.moves === before?.view.game.moves;
    this.state = { ...before, record: isSameGame ? before.record : null, ...changes };
    writeAddress(this.state, isNavigation ? undefined : before);
    this.#draw();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} activity */
  async #start(activity) {
    this.#activity.abort();
    const { signal } = (this.#activity = new AbortController());
    this.#isBusy = true;
    byId("board").ariaBusy = "true";
    this.#thoughts.outdate();
    notify("");
    await activity(signal).catch(report);
    if (signal.aborted) return;
    this.#isBusy = false;
    this.#draw();
    if (!byId("notice").textContent) notify(explanation(this.state));
    this.#thoughts.update(this.state).catch(report);
  }

  /** @param {string} path @param {object} body @param {AbortSignal} signal @returns {Promise<import("./api.js").View>} */
  async #insist(path, body, signal) {
    const silence = "The server isn't answering. Start `oware serve` again, and the game goes on by itself.";
    const view = await insist(path, body, signal, () => notify(silence, true));
    if (byId("notice").textContent === silence) notify("");
    return view;
  }

  /** @param {AbortSignal} signal */
  async #letOpponentMove(signal) {
    while (!this.state.isPaused && !endOf(this.state) && !isOwnTurn(this.state)) {
      this.#draw();
      const question = { game: gameOf(this.state), opponent: this.state.opponent, seed: Math.floor(Math.random() * 2 ** 32) };
      await this.#perform(await this.#insist("reply", question, signal), signal);
    }
  }

  /**
   * Acts out the last move of `view`.
   * @param {import("./api.js").View} view
   * @param {AbortSignal} signal
   */
  async #perform(view, signal) {
    this.#set({ view, cursor: view.plies.length, isPaused: false });
    this.#board.show(view.scenes.at(-2), { isOpen: false });
    byId("status").textContent = sowing(view.plies.at(-1), this.state.side);
    await this.#board.perform(view.plies.at(-1), view.end, this.pace, signal);
  }

  #draw() {
    const { state } = this;
    const { view, cursor, side, record } = state;
    const [end, isOpen] = [endOf(state), isOwnTurn(state) && !this.#isBusy];
    const counts = end ? [...Array(STORES).fill(0), ...end.seeds] : view.scenes[cursor].counts;
    this.#board.face(side);
    this.#board.show({ ...view.scenes[cursor], counts }, { isOpen, isOver: Boolean(end), lastPit: view.plies[cursor - 1]?.origin });
    showMoves(view.plies, cursor, side);
    showRules(view.game.rules);
    showTags(record?.tags ?? []);
    byId("status").textContent = status(state, this.#isBusy && !state.isPaused);
    if (!this.#isBusy) byId("narration").textContent = narration(counts, side);
    byId("board").ariaBusy = String(this.#isBusy);
    byId("resume").hidden = this.#isBusy || Boolean(end) || (isOpen && cursor === view.plies.length);
    for (const [direction, exists] of Object.entries(otherGames())) byId(direction).hidden = !exists;
    byId("hint").ariaDisabled = String(!isOpen);
    byId("undo").ariaDisabled = String(this.#lastOwnPly() < 0);
    this.#onDraw(state);
  }

  /** @returns {number} */
  #lastOwnPly() {
    const { view, cursor, side } = this.state;
    return view.plies.slice(0, cursor).findLastIndex((ply) => ply.side === side);
  }
}
