// What the server says, which alone knows the rules. Sides are 0 for South and 1 for North, and
// places are South's pits, North's pits and then the two stores.

/** @typedef {{rules: string, position?: string, moves?: string}} Game */
/** @typedef {{counts: number[], mover: number, refusals: (string | null)[]}} Scene */
/** @typedef {{letter: string, side: number, origin: number, sown: number[], captured: number[], gain: number, is_grand_slam: boolean}} Ply */
/** @typedef {{winner: number | null, seeds: number[], reason: string}} End */
/** @typedef {{game: Required<Game>, scenes: Scene[], plies: Ply[], end: End | null}} View */
/** @typedef {{value: number | null, margin: number | null, proven: string | null}} Assessment */
/** @typedef {Assessment & {move: string, prior: number | null}} Option */
/** @typedef {Assessment & {action: number, best: string, moves: Option[]}} Analysis */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Mark */
/** @typedef {{mark: Mark | null, best: string, value: number, value_lost: number, seeds_lost: number | null, exact: boolean}} Verdict */
/** @typedef {{judge: string, verdicts: Verdict[]}} Review */
/** @typedef {Record<number, {marks: string, text: string}>} Remarks */
/** @typedef {{tags: [string, string][], result: string | null, listed?: number}} Header */
/** @typedef {Header & {game: Game, remarks: Remarks, review: Review | null}} GameRecord */
/** @typedef {{records: (GameRecord & {notes: string[], opponents: (string | null)[]})[], total: number, problem: string | null}} Listing */
/** @typedef {{task: string, fraction: number}} Progress */
/** @typedef {{id: string, name: string, only_rules: string | null, has_own_network: boolean, is_perfect: boolean}} Opponent */
/** @typedef {{rule_sets: string[], rules: string, position: string, opponents: Opponent[], opponent: string, max_file_bytes: number}} Setup */

export const SIDES = ["South", "North"];
export const LETTERS = "ABCDEFabcdef";
/** The place of South's store. */
export const STORES = 12;
/** What a record calls the person. */
export const HUMAN = "Human";
