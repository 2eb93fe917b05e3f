// The server, which alone knows the rules. Sides are 0 for South and 1 for North, and places are
// South's pits, North's pits and then the two stores.

/** @typedef {{rules: string, position: string, moves: string}} Game */
/** @typedef {{counts: number[], mover: number, refusals: (string | null)[]}} Scene */
/** @typedef {{letter: string, side: number, origin: number, sown: number[], captured: number[], gain: number, is_grand_slam: boolean}} Ply */
/** @typedef {{winner: number | null, seeds: number[], reason: string}} End */
/** @typedef {{game: Game, scenes: Scene[], plies: Ply[], end: End | null}} View */
/** @typedef {{value: number | null, margin: number | null, proven: string | null}} Assessment */
/** @typedef {Assessment & {move: string, prior: number | null}} Option */
/** @typedef {Assessment & {action: number, best: string, moves: Option[]}} Analysis */
/** @typedef {{game: Game, tags: [string, string][], notes: string[], result: string | null}} GameRecord */
/** @typedef {{id: string, name: string, only_rules: string | null, has_own_network: boolean}} Opponent */
/** @typedef {{rule_sets: string[], rules: string, position: string, opponents: Opponent[], opponent: string}} Setup */

export const SIDES = ["South", "North"];
export const LETTERS = "ABCDEFabcdef";
/** The place of South's store. */
export const STORES = 12;

/** Milliseconds between two looks at a server that isn't answering. */
const PATIENCE = 1000;

class Unreachable extends Error {
  message = "the server can't be reached. Start `oware serve` again; your game is kept";
}

/**
 * Posts a file or JSON, or with no body gets. It throws an error that can be shown as it is.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(path, body, signal) {
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { ...post, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Unreachable();
  });
  const answer = await (response.ok ? response.json() : response.text());
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(answer);
  return answer;
}

/**
 * Asks for something quick, and gives up on a server that is suspended.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function askPromptly(path, body, signal = new AbortController().signal) {
  return ask(path, body, AbortSignal.any([signal, AbortSignal.timeout(10 * PATIENCE)])).catch((error) => {
    throw error.name === "TimeoutError" ? new Unreachable() : error;
  });
}

/**
 * Asks until the server answers, however long it is stopped or away.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {() => void} onSilence told whenever the server is found not to be answering at all
 * @returns {Promise<any>}
 */
export async function insist(path, body, signal, onSilence) {
  let isWaiting = true;
  const check = () => ask("setup", undefined, AbortSignal.timeout(PATIENCE)).catch(() => isWaiting && !signal.aborted && onSilence());
  const watch = setInterval(check, PATIENCE);
  try {
    for (;;) {
      try {
        return await ask(path, body, signal);
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        await new Promise((resolve) => setTimeout(resolve, PATIENCE));
      }
    }
  } finally {
    isWaiting = false;
    clearInterval(watch);
  }
}
