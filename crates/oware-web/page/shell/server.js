// The one way to the server. A request outlasts a server that is stopped, suspended or replaced.

/** @import {Progress, Setup} from "../model/api.js" */

const [NOT_YET, OUTDATED] = [202, 409];

/** @param {number} time @returns {Promise<void>} */
export const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));

export class Server {
  #waiting = 0;
  #isLost = false;
  /** Requests to try again once the server has been heard from. @type {(() => void)[]} */
  #stalled = [];

  /**
   * @param {(setup: Setup | null) => void} onNews told what the server offers, or that it is silent
   * @param {number} [patience] milliseconds between two looks at the server
   */
  constructor(onNews, patience = 1000) {
    this.onNews = onNews;
    this.patience = patience;
  }

  /** Looks at the server while anything is waiting for it, until `signal` says otherwise. @param {AbortSignal} [signal] */
  async watch(signal) {
    for (; !signal?.aborted; await sleep(this.patience)) {
      if (!this.#waiting && !this.#isLost) continue;
      const answer = await send("setup", undefined, AbortSignal.timeout(3 * this.patience));
      this.#isLost = answer?.status !== 200;
      this.onNews(this.#isLost ? null : JSON.parse(answer.text));
      if (!this.#isLost) this.#stalled.splice(0).forEach((wake) => wake());
    }
  }

  /**
   * Posts a file or JSON, or with no body gets, until there is an answer. A refusal is thrown.
   * @param {string} path
   * @param {object} [body]
   * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} [how]
   * @returns {Promise<any>}
   */
  async ask(path, body, { signal, onProgress } = {}) {
    this.#waiting += 1;
    try {
      for (;;) {
        const answer = await send(path, body, signal);
        signal?.throwIfAborted();
        if (!answer || answer.status === OUTDATED) await new Promise((wake) => this.#stalled.push(() => wake(undefined)));
        else if (answer.status === NOT_YET) onProgress?.(JSON.parse(answer.text));
        else if (answer.status === 200) return JSON.parse(answer.text);
        else throw new Error(answer.text || `the server answered ${answer.status}`);
      }
    } finally {
      this.#waiting -= 1;
    }
  }
}

/** @param {string} path @param {object} [body] @param {AbortSignal} [signal] @returns {Promise<{status: number, text: string} | null>} null if no answer came */
async function send(path, body, signal) {
  const post = body && { method: "POST", body: body instanceof ArrayBuffer ? body : JSON.stringify(body) };
  try {
    const response = await fetch(`api/${path}`, { ...post, signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return null;
  }
}
