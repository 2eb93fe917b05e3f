// The server, which alone knows the rules. Sides are 0 for South and 1 for North, and places are
// South's pits, North's pits and then the two stores.

/** @typedef {{rules: string, position: string, moves: string}} Game */
/** @typedef {{counts: number[], mover: number, refusals: (string | null)[]}} Scene */
/** @typedef {{letter: string, side: number, origin: number, sown: number[], captured: number[], gain: number}} Ply */
/** @typedef {{winner: number | null, seeds: number[], reason: string}} End */
/** @typedef {{game: Game, scenes: Scene[], plies: Ply[], end: End | null}} View */
/** @typedef {{value: number | null, margin: number | null, proven: string | null}} Assessment */
/** @typedef {Assessment & {move: string, prior: number | null}} Option */
/** @typedef {Assessment & {action: number, best: string, moves: Option[]}} Analysis */
/** @typedef {{game: Game, tags: [string, string][], notes: string[], result: string | null}} GameRecord */

export const SIDES = ["South", "North"];
export const LETTERS = "ABCDEFabcdef";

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
    throw new Error("the server can't be reached. Start `oware serve` again; your game is kept");
  });
  const answer = await (response.ok ? response.json() : response.text());
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(answer);
  return answer;
}
