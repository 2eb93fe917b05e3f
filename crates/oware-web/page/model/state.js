// The page's one state. The other files of this folder only read it or return the next one, and
// know nothing of the browser, the server or the clock.

/** @import {Analysis, Game, Header, Listing, Progress, Remarks, Review, Setup, View} from "./api.js" */

/**
 * A game and all that is known of it, which is what the browser's history keeps.
 * @typedef {object} Sheet
 * @property {View} view
 * @property {string[]} players who made each ply, whatever the menus have said since
 * @property {Header | null} header what a file said of just this game
 * @property {Remarks} remarks
 * @property {Review | null} review of its first moves, or of all
 */

/**
 * @typedef {object} Seat
 * @property {number} cursor the plies played in the position shown
 * @property {number} side the person's
 * @property {string} opponent
 * @property {boolean} isPaused whether the opponent waits to be asked
 * @property {boolean} isJudging whether the move after the cursor is shown beside a better one
 */

/**
 * A game that has been asked for. After a navigation, the browser has the way back.
 * @typedef {{game: Game, notes?: string[], isNavigation?: boolean} & Partial<Sheet & Seat>} Opening
 */

/**
 * A move goes through these in order. A pit is taken only when `ready`, so a second tap can't become
 * a second move. Only the person's moves are `sent`, and followed by `resting`.
 * @typedef {{name: "ready"} | {name: "sent", letter: string} | {name: "sowing"} | {name: "resting"}} Phase
 */

/** @typedef {{text: string, isProblem?: boolean, detail?: string}} Notice */

/**
 * @typedef {object} Rest
 * @property {Setup} setup what the server offers
 * @property {boolean} isConnected
 * @property {string} favourite the opponent to return to under rules that it plays
 * @property {number} pace milliseconds for each seed sown
 * @property {Opening | null} opening
 * @property {Phase} phase
 * @property {{moves: string, cursor: number} | null} reviewing where the person was on asking
 * @property {boolean} wantsHint
 * @property {boolean} wantsThoughts
 * @property {{subject: string, found: Analysis} | null} analysis
 * @property {{subject: string, moves: string, values: number[]} | null} course South's values, by the network
 * @property {{name: string, chosen: number, file: Blob} | null} loading
 * @property {Listing | null} listing
 * @property {import("./api.js").GameRecord | null} saving
 * @property {Record<string, Progress | null>} progress of what each task is waiting for
 * @property {Notice | null} notice
 * @property {Notice | null} fileNotice
 */

/** @typedef {Sheet & Seat & Rest} State */

/** @type {Phase} */
export const READY = { name: "ready" };

/** What goes when the position shown changes. */
export const AT_REST = { phase: READY, isJudging: false, wantsHint: false, notice: null };

/** The state before the first game has opened. @param {Setup} setup @param {number} pace @returns {State} */
export const initial = (setup, pace) => ({
  ...AT_REST,
  setup,
  isConnected: true,
  favourite: setup.opponent,
  pace,
  view: null,
  players: [],
  header: null,
  remarks: {},
  review: null,
  cursor: 0,
  side: 0,
  opponent: "",
  isPaused: false,
  opening: null,
  reviewing: null,
  wantsThoughts: false,
  analysis: null,
  course: null,
  loading: null,
  listing: null,
  saving: null,
  progress: {},
  fileNotice: null,
});

/** @param {State} state @param {Partial<State>} changes @returns {State} */
export const change = (state, changes) => ({ ...state, ...changes });

/** @param {string} text @returns {string} */
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** @param {string} cause @returns {Notice} */
export const problem = (cause) => ({ text: sentence(cause), isProblem: true });
