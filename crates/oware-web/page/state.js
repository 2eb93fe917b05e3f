// The page's one state, and how the address and the browser's history hold it.

import { SIDES } from "./api.js";

/**
 * @typedef {object} State
 * @property {import("./api.js").View} view the whole game
 * @property {number} cursor the plies played in the position shown
 * @property {number} side the person's
 * @property {string} opponent
 * @property {boolean} isPaused whether the opponent waits to be asked
 * @property {import("./api.js").GameRecord | null} record what a file said of just this game
 */

/** How many of this page's games the Back button leads through, and the most that it has. */
let depth = history.state?.depth ?? 0;
let deepest = depth;

/** @param {State} state @returns {import("./api.js").End | null} */
export const endOf = ({ view, cursor }) => (cursor === view.plies.length ? view.end : null);

/** @param {State} state @returns {boolean} */
export const isOwnTurn = (state) => !endOf(state) && state.view.scenes[state.cursor].mover === state.side;

/** The game up to the position shown, and then `more`. @param {State} state @returns {import("./api.js").Game} */
export const gameOf = ({ view, cursor }, more = "") => ({ ...view.game, moves: view.game.moves.slice(0, cursor) + more });

/** Whether the history holds another game in each direction. @returns {{back: boolean, forward: boolean}} */
export const otherGames = () => ({ back: depth > 0, forward: depth < deepest });

/** The part of a link that holds `state`. @param {State} state @param {import("./api.js").Game} [game] @returns {string} */
export function hashOf(state, game = state.view.game) {
  const isWaiting = state.cursor < game.moves.length || (state.isPaused && !endOf(state) && !isOwnTurn(state));
  const fields = { ...game, at: isWaiting ? String(state.cursor) : "", side: SIDES[state.side].toLowerCase(), opponent: state.opponent };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/**
 * What the address asks for. An entry of the page's own has its view too, and needs no server.
 * @param {import("./api.js").Setup} setup
 * @returns {{game: Partial<import("./api.js").Game>} & Partial<State>}
 */
export function readAddress(setup) {
  const { rules = setup.rules, position, moves, at, side, opponent } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const cursor = /^\d+$/.test(at) ? Number(at) : undefined;
  return {
    game: { rules, position: location.hash ? position : setup.position, moves },
    side: side?.toLowerCase() === "north" ? 1 : 0,
    view: history.state?.view,
    record: history.state?.record ?? null,
    isPaused: cursor !== undefined,
    cursor,
    opponent,
  };
}

/** Takes note that the browser has gone to another entry of its history, or has made a new one. */
export function noteNavigation() {
  depth = history.state?.depth ?? (deepest = depth + 1);
  deepest = Math.max(deepest, depth);
}

/**
 * Puts `state` in the address. If it loses anything of `before`, that stays one step back.
 * @param {State} state
 * @param {State} [before]
 */
export function writeAddress(state, before) {
  const isNewEntry = before !== undefined && isLost(before, state);
  if (isNewEntry) deepest = depth += 1;
  const [entry, hash] = [{ depth, view: state.view, record: state.record }, hashOf(state)];
  if (isNewEntry) history.pushState(entry, "", hash);
  // Safari throws if the history is rewritten too often.
  else if (hash !== location.hash || JSON.stringify(entry) !== JSON.stringify(history.state)) history.replaceState(entry, "", hash);
}

/** @param {State} before @param {State} after @returns {boolean} */
function isLost(before, after) {
  const [old, now] = [before.view.game, after.view.game];
  const goesOn = now.rules === old.rules && now.position === old.position && now.moves.startsWith(old.moves);
  return (!goesOn && Boolean(old.moves || old.position)) || (before.record !== null && before.record !== after.record);
}
