// The controls. They only ask for a change: what they show is drawn from the table's state.

import { ask, askPromptly } from "./api.js";
import { copyLink, playersOf, readFile, save, seatingOf } from "./files.js";
import { byId, notify, report } from "./panels.js";
import { noteNavigation, readAddress, writeAddress } from "./state.js";
import { Table } from "./table.js";

/** @typedef {import("./state.js").State} State */

/** @type {import("./api.js").Setup} */
const setup = await ask("setup");
const table = new Table(showMenus);
/** The games of the loaded file. @type {import("./api.js").GameRecord[]} */
let records = [];
/** The opponent to return to under rules that it plays. */
let favourite = setup.opponent;
/** Ends the opening of a game when another is asked for. */
let opening = new AbortController();

/** @param {string} rules @returns {import("./api.js").Opponent[]} */
const opponentsFor = (rules) => setup.opponents.filter(({ only_rules }) => (only_rules ?? rules) === rules);

/** By its id or its name. @param {string} wanted @returns {import("./api.js").Opponent | undefined} */
const findOpponent = (wanted) => setup.opponents.find(({ id, name }) => id === wanted || name === wanted);

/** @param {State} state */
function showMenus({ view: { game }, side, opponent, record }) {
  // Rebuilding a menu would close it.
  if (byId("opponent").dataset.playing !== game.rules) {
    byId("opponent").dataset.playing = game.rules;
    byId("opponent").replaceChildren(...opponentsFor(game.rules).map(({ id, name }) => new Option(name, id)));
  }
  byId("opponent").value = opponent;
  byId("rules").value = game.rules;
  byId("side").selectedIndex = side;
  byId("records").selectedIndex = records.findIndex((one) => JSON.stringify(one) === JSON.stringify(record));
  byId("records").hidden = records.length < 2;
  const { name, has_own_network } = findOpponent(opponent);
  byId("adviser").textContent = has_own_network ? name : `The shipped ${game.rules} network`;
}

/**
 * The opponent for `rules` that is nearest to `wanted`, and what to say if that is news.
 * @param {string} rules
 * @param {string} [wanted]
 * @returns {[string, string]}
 */
function seatOpponent(rules, wanted) {
  const current = table.state?.opponent;
  const able = [wanted, favourite, current, "medium"].map(findOpponent).find((one) => opponentsFor(rules).includes(one));
  const expected = wanted ?? current;
  const known = findOpponent(expected);
  if (wanted && known) favourite = known.id;
  if (!expected || known === able) return [able.id, ""];
  const news = `Your opponent is now “${able.name}”.`;
  if (!known) return [able.id, `There is no opponent “${expected}” here. ${news}`];
  return [able.id, opponentsFor(rules).includes(known) ? news : `“${known.name}” plays only ${known.only_rules}. ${news}`];
}

/**
 * Puts a game on the board. One that the server refuses leaves everything as it was.
 * @param {{game: Partial<import("./api.js").Game>} & Partial<State>} wanted
 * @param {{notes?: string[], isNavigation?: boolean}} [how]
 */
async function open({ game, view: known, cursor = Infinity, opponent: named, ...rest }, { notes = [], isNavigation = false } = {}) {
  opening.abort();
  opening = new AbortController();
  const view = known ?? (await askPromptly("view", { game }, opening.signal));
  const [opponent, swap] = seatOpponent(view.game.rules, named);
  const notice = [swap, notes.length && `Note: ${notes.join("; ")}.`].filter(Boolean).join(" ");
  const changes = { view, cursor: Math.min(cursor, view.plies.length), opponent, isPaused: false, record: null, ...rest };
  await table.change(changes, { notice, isNavigation });
}

/** @param {string} rules */
const newGame = (rules) => open({ game: { rules, position: setup.position } });

/** @param {import("./api.js").GameRecord} record */
const openRecord = (record) => open({ game: record.game, record, isPaused: true, ...seatingOf(record) }, { notes: record.notes });

async function followAddress() {
  try {
    await open(readAddress(setup), { isNavigation: true });
  } catch (error) {
    if (error.name === "AbortError") return;
    if (table.state) writeAddress(table.state);
    else await open({ game: { rules: setup.rules, position: setup.position }, side: 0 });
    notify(`That link can't be opened: ${error.message}.`, true);
  }
}

async function load() {
  const [file] = byId("file").files;
  byId("file").value = "";
  if (!file) return;
  const found = await readFile(file, table.state.view.game.rules);
  records = found.records;
  const entry = (record, index) => new Option(`${index + 1} of ${found.total}: ${playersOf(record).join(" against ")}`);
  byId("records").replaceChildren(...records.map(entry));
  await openRecord(records[0]);
}

/** Drops a record of the person's own game, which names the old seats. @param {Partial<State>} changes */
function reseat(changes) {
  const { record } = table.state;
  return table.change({ ...changes, record: record && seatingOf(record) ? null : record });
}

/** @param {KeyboardEvent} event */
async function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const action = key.length === 1 ? Math.max("123456".indexOf(key), "abcdef".indexOf(key)) : -1;
  const commands = new Map([
    ["h", () => table.hint()],
    ["u", () => table.undo()],
    ["t", () => table.toggleThoughts()],
    ["arrowleft", () => table.browse(table.state.cursor - 1)],
    ["arrowright", () => table.browse(table.state.cursor + 1)],
  ]);
  const command = action >= 0 ? () => event.repeat || table.pick(6 * table.state.side + action) : commands.get(key);
  if (!command) return;
  // A menu that still has the focus would take the key as a choice. It keeps the up and down arrows.
  event.preventDefault();
  await command();
}

/** @param {string | EventTarget} target @param {string} type @param {(event: any) => unknown} handler */
function on(target, type, handler) {
  const guarded = async (event) => handler(event);
  (typeof target === "string" ? byId(target) : target).addEventListener(type, (event) => guarded(event).catch(report));
}

/** A menu shows a choice only once the state has it. @param {string} id @param {(menu: HTMLSelectElement) => unknown} handler */
function onChoice(id, handler) {
  on(id, "change", ({ target }) => {
    const done = handler(target);
    showMenus(table.state);
    return done;
  });
}

byId("rules").replaceChildren(...setup.rule_sets.map((name) => new Option(name)));
if (matchMedia("(prefers-reduced-motion: reduce)").matches) byId("pace").value = "0";
try {
  byId("pace").value = localStorage.getItem("pace") ?? byId("pace").value;
  on("pace", "change", () => localStorage.setItem("pace", byId("pace").value));
} catch {
  // A browser that blocks storage just forgets the pace.
}
table.pace = Number(byId("pace").value);
on("pace", "change", () => (table.pace = Number(byId("pace").value)));

on(window, "popstate", () => {
  noteNavigation();
  return followAddress();
});
onChoice("rules", ({ value }) => newGame(value));
onChoice("side", ({ selectedIndex }) => reseat({ side: selectedIndex, isPaused: table.state.view.plies.length > 0 }));
onChoice("opponent", ({ value }) => reseat({ opponent: (favourite = value) }));
onChoice("records", ({ selectedIndex }) => openRecord(records[selectedIndex]));
on("new", "click", () => newGame(table.state.view.game.rules));
on("back", "click", () => history.back());
on("forward", "click", () => history.forward());
on("resume", "click", () => table.resume());
on("hint", "click", () => table.hint());
on("undo", "click", () => table.undo());
on("think", "click", () => table.toggleThoughts());
on("moves", "click", ({ target }) => target.dataset.cursor && table.browse(Number(target.dataset.cursor)));
on("graph", "click", ({ clientX }) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  return table.browse(Math.round(((clientX - left) / width) * table.state.view.plies.length));
});
on("save", "click", () => save(table.state, findOpponent(table.state.opponent).name));
on("load", "click", () => byId("file").click());
on("file", "change", load);
on("link", "click", () => copyLink(table.state));
on(document, "keydown", press);
await followAddress();
