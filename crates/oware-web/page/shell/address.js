// How the address and the browser's history hold a game.

import { SIDES } from "../model/api.js";
import { endOf, isOnlooker, isOwnTurn } from "../model/game.js";

/** @import {Game, Setup} from "../model/api.js" */
/** @import {Opening, State} from "../model/state.js" */

/** Browsers refuse to have their history rewritten much more often than this many milliseconds. */
const SPACING = 150;

/** How many of this page's games the Back button leads through, and the most that it has. */
let depth = history.state?.depth ?? 0;
let deepest = depth;
/** Whether the browser is on its way to another entry. */
let isTravelling = false;
let lastWritten = -Infinity;
/** The timer of a rewrite that had to wait. @type {number | undefined} */
let delayed;

/** Whether the history holds another game in each direction. @returns {{back: boolean, forward: boolean}} */
export const otherGames = () => ({ back: depth > 0, forward: depth < deepest });

/** Goes to the game before (-1) or after (1). A second click doesn't count, since it could leave the site. @param {number} way */
export function travel(way) {
  if (!isTravelling) history.go(way);
  isTravelling = true;
}

/** The part of a link that holds `state`. @param {State} state @param {Game} [game] @returns {string} */
export function hashOf(state, game = state.view.game) {
  const isWaiting = state.cursor < game.moves.length || (state.isPaused && !endOf(state) && !isOwnTurn(state));
  const side = isOnlooker(state) && state.side === 0 ? "none" : SIDES[state.side].toLowerCase();
  const fields = { ...game, at: isWaiting ? String(state.cursor) : "", side, opponent: state.opponent };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/** What the browser has gone to. An entry of the page's own has its whole sheet, and needs no server. @param {Setup} setup @returns {Opening} */
export function readAddress(setup) {
  clearTimeout(delayed);
  isTravelling = false;
  depth = history.state?.depth ?? (deepest = lastWritten < 0 ? depth : depth + 1);
  deepest = Math.max(deepest, depth, history.state?.deepest ?? 0);
  const { rules = setup.rules, position, moves, at, side, opponent } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const cursor = /^\d+$/.test(at) ? Number(at) : undefined;
  return {
    header: side === "none" ? { tags: [], result: null } : null,
    ...history.state?.sheet,
    game: { rules, position: location.hash ? position : setup.position, moves },
    side: side?.toLowerCase() === "north" ? 1 : 0,
    isPaused: cursor !== undefined || side === "none",
    isNavigation: true,
    cursor,
    opponent,
  };
}

/** Puts `state` in the address. If it loses anything of `before`, that stays one step back. @param {State} state @param {State} before */
export function writeAddress(state, before) {
  if (state.opening?.isNavigation) return;
  const isOwnChange = before.view && !before.opening?.isNavigation;
  if (isOwnChange && isLost(before, state)) {
    deepest = depth + 1;
    write("replaceState", before);
    depth += 1;
    write("pushState", state);
  } else if (!isOwnChange || state.view !== before.view) {
    write("replaceState", state);
  } else if (state.review !== before.review || state.isJudging !== before.isJudging || hashOf(state) !== hashOf(before)) {
    clearTimeout(delayed);
    const wait = lastWritten + SPACING - performance.now();
    if (wait > 0) delayed = setTimeout(() => write("replaceState", state), wait);
    else write("replaceState", state);
  }
}

/** @param {"pushState" | "replaceState"} how @param {State} state */
function write(how, state) {
  const { view, players, header, remarks, review, isJudging } = state;
  clearTimeout(delayed);
  lastWritten = performance.now();
  history[how]({ depth, deepest, sheet: { view, players, header, remarks, review, isJudging } }, "", hashOf(state));
}

// A page that the browser kept whole may come back with no `popstate`.
addEventListener("pageshow", () => (isTravelling = false));

/** @param {State} before @param {State} after @returns {boolean} */
function isLost(before, after) {
  const [old, now] = [before.view.game, after.view.game];
  const hasSameStart = now.rules === old.rules && now.position === old.position;
  if (before.header && before.header !== after.header) return true;
  if (!old.moves) return Boolean(old.position) && !hasSameStart;
  return before.opening ? after.view !== before.view : !now.moves.startsWith(old.moves);
}
