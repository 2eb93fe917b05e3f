// Games that come from a file, or go to a file or a link.

import { SIDES, askPromptly } from "./api.js";
import { notify } from "./panels.js";
import { gameOf, hashOf } from "./state.js";

const MAX_FILE_BYTES = 1 << 20;
/** What a record calls the person. */
const HUMAN = "Human";

/**
 * @param {File} file
 * @param {string} rules those of any game that names none
 * @returns {Promise<{records: import("./api.js").GameRecord[], total: number}>}
 */
export function readFile(file, rules) {
  if (file.size > MAX_FILE_BYTES) throw new Error("that file is past the limit of 1 MB; `oware replay` reads larger ones");
  return askPromptly(`load/${rules}`, file);
}

/** South's and North's. @param {import("./api.js").GameRecord} record @returns {string[]} */
export const playersOf = ({ tags }) => SIDES.map((side) => Object.fromEntries(tags)[side] ?? "?");

/**
 * The person's side and the opponent's name, if a person played the record.
 * @param {import("./api.js").GameRecord} record
 * @returns {{side: number, opponent: string} | null}
 */
export function seatingOf(record) {
  const players = playersOf(record);
  const side = players.indexOf(HUMAN);
  return side < 0 ? null : { side, opponent: players[1 - side] };
}

/** @param {import("./state.js").State} state @param {string} opponentName */
export async function save({ view: { game }, side, record }, opponentName) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
  const players = SIDES.map((name, seat) => [name, seat === side ? HUMAN : opponentName]);
  const { tags, result } = record ?? { tags: [["Event", "oware serve"], ["Date", date.join(".")], ...players] };
  const href = URL.createObjectURL(new Blob([await askPromptly("save", { game, tags, result })], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `oware-${date.join("-")}.ogn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("./state.js").State} state */
export async function copyLink(state) {
  const { href } = new URL(hashOf({ ...state, isPaused: true }, gameOf(state)), location.href);
  try {
    await navigator.clipboard.writeText(href);
    notify("A link to this position is on your clipboard.");
  } catch {
    notify(`Copy this link: ${href}`);
  }
}
