// Holds the state, and keeps going just those tasks that it calls for.

import { tasksOf } from "../model/tasks.js";

/** @import {Progress} from "../model/api.js" */
/** @import {State} from "../model/state.js" */

/** @typedef {(input: any, how: {signal: AbortSignal, onProgress: (progress: Progress) => void}) => Promise<unknown>} Performer */

export class Runner {
  /** @type {Map<string, {key: string, stop: AbortController}>} */
  #running = new Map();

  /**
   * @param {State} state
   * @param {Record<string, Performer>} performers by the name of their task
   * @param {(state: State, before: State) => void} onChange
   */
  constructor(state, performers, onChange) {
    this.state = state;
    this.performers = performers;
    this.onChange = onChange;
  }

  /**
   * The only place where the state changes.
   * @template {unknown[]} Details
   * @param {(state: State, ...details: Details) => State} step
   * @param {Details} details
   */
  apply(step, ...details) {
    const before = this.state;
    this.state = step(before, ...details);
    const tasks = tasksOf(this.state);
    for (const [name, { key, stop }] of this.#running) {
      if (key === JSON.stringify(tasks[name]?.input)) continue;
      stop.abort();
      this.#running.delete(name);
    }
    try {
      if (this.state !== before) this.onChange(this.state, before);
    } finally {
      for (const [name, task] of Object.entries(tasks)) if (!this.#running.has(name)) this.#run(name, task);
    }
  }

  /** @param {string} name @param {import("../model/tasks.js").Task} task */
  async #run(name, { input, done, failed }) {
    const stop = new AbortController();
    this.#running.set(name, { key: JSON.stringify(input), stop });
    const onProgress = (progress) => this.apply((state) => ({ ...state, progress: { ...state.progress, [name]: progress } }));
    const [outcome] = await Promise.allSettled([this.performers[name](input, { signal: stop.signal, onProgress })]);
    if (stop.signal.aborted) return;
    this.#running.delete(name);
    if (outcome.status === "fulfilled") this.apply(done, outcome.value);
    else this.apply(failed ?? done, outcome.reason.message);
  }
}
