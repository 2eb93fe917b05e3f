// The controls: menus, buttons, keys, files and links.

import { SIDES, ask } from "./api.js";
import { byId, notify, showTags } from "./panels.js";
import { Table, report } from "./table.js";

const MAX_FILE_BYTES = 1 << 20;

const table = new Table();
const setup = await ask("setup");
/** The games of the loaded file. @type {import("./api.js").GameRecord[]} */
let records = [];
/** The loaded game that is on the board. @type {import("./api.js").GameRecord | undefined} */
let record;

/**
 * Offers the opponents that play `rules`, and picks `wanted` if it is one of them.
 * @param {string} rules
 * @param {string} wanted
 */
function offerOpponents(rules, wanted) {
  const able = setup.opponents.filter(({ only_rules }) => (only_rules ?? rules) === rules);
  const isAble = (id) => able.some((opponent) => opponent.id === id);
  byId("opponent").replaceChildren(...able.map(({ id, name }) => new Option(name, id)));
  byId("opponent").value = table.opponent = [wanted, setup.opponent, "medium"].find(isAble);
  byId("rules").value = rules;
}

/**
 * Puts a game on the board. One that the server refuses leaves the board as it was.
 * @param {Partial<import("./api.js").Game>} game
 * @param {{loaded?: import("./api.js").GameRecord, opponent?: string}} [source]
 */
async function begin(game, { loaded, opponent = table.opponent } = {}) {
  const view = await ask("view", { game });
  offerOpponents(view.game.rules, opponent);
  table.side = byId("side").selectedIndex;
  record = loaded;
  showTags(loaded?.tags ?? []);
  byId("records").hidden = !loaded || records.length < 2;
  await table.open(view, Boolean(loaded));
  if (loaded?.notes.length) notify(`Note: ${loaded.notes.join("; ")}.`);
}

/** Starts afresh. The browser's Back button returns to the game that this replaces. */
function newGame() {
  if (table.view.plies.length) history.pushState(null, "", location.href);
  return begin({ rules: byId("rules").value, position: setup.position });
}

async function followLink() {
  const { rules = setup.rules, position, moves, side, opponent } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  byId("side").value = side?.toLowerCase() === "north" ? "north" : "south";
  try {
    await begin({ rules, position: location.hash ? position : setup.position, moves }, { opponent });
  } catch (error) {
    if (!table.view) await begin({ rules: setup.rules, position: setup.position });
    notify(`That link can't be opened: ${error.message}.`, true);
  }
}

async function load() {
  const [file] = byId("file").files;
  byId("file").value = "";
  if (!file) return;
  if (file.size > MAX_FILE_BYTES) throw new Error("that file is past the limit of 1 MB; `oware replay` reads larger ones");
  const found = await ask(`load/${table.view.game.rules}`, file);
  records = found.records;
  const name = ({ tags }, index) => {
    const { South = "?", North = "?" } = Object.fromEntries(tags);
    return new Option(`${index + 1} of ${found.total}: ${South} against ${North}`);
  };
  byId("records").replaceChildren(...records.map(name));
  history.pushState(null, "", location.href);
  await openRecord();
}

function openRecord() {
  const loaded = records[byId("records").selectedIndex];
  return begin(loaded.game, { loaded });
}

async function save() {
  const { game } = table.view;
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
  const players = SIDES.map((name, side) => [name, side === table.side ? "Human" : byId("opponent").selectedOptions[0].text]);
  const { tags, result } = record?.game.moves === game.moves ? record : { tags: [["Event", "oware serve"], ["Date", date.join(".")], ...players] };
  const href = URL.createObjectURL(new Blob([await ask("save", { game, tags, result })], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `oware-${date.join("-")}.ogn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copyLink() {
  const link = new URL(location.href);
  const fields = new URLSearchParams(link.hash.slice(1));
  fields.set("moves", table.game().moves);
  link.hash = fields.toString();
  try {
    await navigator.clipboard.writeText(link.href);
    notify("A link to this position is on your clipboard.");
  } catch {
    notify(`Copy this link: ${link.href}`);
  }
}

/** @param {KeyboardEvent} event */
async function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
  const key = event.key.toLowerCase();
  const action = key.length === 1 ? Math.max("123456".indexOf(key), "abcdef".indexOf(key)) : -1;
  const commands = {
    h: () => table.hint(),
    u: () => table.undo(),
    t: () => table.toggleThoughts(),
    arrowleft: () => table.browse(table.cursor - 1),
    arrowright: () => table.browse(table.cursor + 1),
  };
  await (action >= 0 ? table.pick(6 * table.side + action) : commands[key]?.());
}

/** @param {string | EventTarget} target @param {string} type @param {(event: any) => unknown} handler */
function on(target, type, handler) {
  const guarded = async (event) => handler(event);
  (typeof target === "string" ? byId(target) : target).addEventListener(type, (event) => guarded(event).catch(report));
}

byId("rules").replaceChildren(...setup.rule_sets.map((name) => new Option(name)));
if (matchMedia("(prefers-reduced-motion: reduce)").matches) byId("pace").value = "0";
table.pace = Number(byId("pace").value);

on("pace", "change", () => (table.pace = Number(byId("pace").value)));
on("rules", "change", newGame);
on("side", "change", () => {
  table.side = byId("side").selectedIndex;
  return table.open(table.view);
});
on("opponent", "change", () => {
  table.opponent = byId("opponent").value;
  return table.open(table.view, Boolean(record));
});
on("new", "click", newGame);
on("resume", "click", () => table.resume());
on("hint", "click", () => table.hint());
on("undo", "click", () => table.undo());
on("think", "click", () => table.toggleThoughts());
on("moves", "click", ({ target }) => target.dataset.cursor && table.browse(Number(target.dataset.cursor)));
on("graph", "click", ({ clientX }) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  return table.browse(Math.round(((clientX - left) / width) * table.view.plies.length));
});
on("save", "click", save);
on("load", "click", () => byId("file").click());
on("file", "change", load);
on("records", "change", openRecord);
on("link", "click", copyLink);
on(document, "keydown", press);
on(window, "hashchange", followLink);
await followLink();
