// Ties the model to the browser. A control only asks for a step, and what it shows comes from the state.

import { SILENCE } from "./model/commentary.js";
import { canMove, gameOf } from "./model/game.js";
import { browse, newGame, open, pick, resume, undo } from "./model/play.js";
import { load, openRecord, save } from "./model/records.js";
import { showKeyMove, showMove, showNextMark, stepBack, stepOn, toggleReview } from "./model/review.js";
import { chooseOpponent, chooseSide, connected } from "./model/seating.js";
import { change, initial } from "./model/state.js";
import { hashOf, otherGames, readAddress, travel, writeAddress } from "./shell/address.js";
import { Runner } from "./shell/runner.js";
import { Server, sleep } from "./shell/server.js";
import { Board } from "./view/board.js";
import { byId, differ, enable } from "./view/dom.js";
import { drawMessage, drawPage } from "./view/page.js";

/** @import {State} from "./model/state.js" */

/** @type {Runner | undefined} */
let runner;
/** Does nothing until there is a game. @type {Runner["apply"]} */
const act = (step, ...details) => runner?.state.view && runner.apply(step, ...details);

const board = new Board(byId("board"), (pit) => act(pick, pit));
const server = new Server((setup) => {
  if (!runner?.state.view) drawMessage(setup ? { text: "" } : { text: SILENCE, isProblem: true });
  if (setup) runner?.apply(connected, setup);
  else runner?.apply(change, { isConnected: false });
});

/** @type {Record<string, import("./shell/runner.js").Performer>} */
const performers = {
  open: async ({ game, view }, how) => view ?? server.ask("view", { game }, how),
  move: (input, how) => server.ask("view", input, how),
  sow: ({ ply, end }, { signal }) => board.perform(ply, end, runner.state.pace, signal),
  rest: ({ time }) => sleep(time),
  reply: (input, how) => server.ask("reply", { ...input, seed: Math.floor(Math.random() * 2 ** 32) }, how),
  analysis: (input, how) => server.ask("analysis", input, how),
  graph: (input, how) => server.ask("graph", input, how),
  review: (input, how) => server.ask("review", input, how),
  load: async ({ file, rules }, how) => server.ask(`load/${rules}`, await file.arrayBuffer(), how),
  save: async (record, how) => download(await server.ask("save", record, how)),
};

/** @param {State} state @param {State} before */
function show(state, before) {
  if (!state.view) return;
  writeAddress(state, before);
  drawPage(state, before, board);
  enable(otherGames());
  // Whatever changed the position may be a screen away from it.
  if (before.view && differ(state, before, "view", "cursor", "isJudging") && state.isPaused) byId("stage").scrollIntoView({ block: "nearest" });
}

/** @param {string} separator @returns {string} */
function today(separator) {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join(separator);
}

/** @param {string} text */
function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `oware-${today("-")}.ogn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {State} state */
async function copyLink(state) {
  const { href } = new URL(hashOf({ ...state, isPaused: true }, gameOf(state)), location.href);
  try {
    await navigator.clipboard.writeText(href);
    act(change, { fileNotice: { text: "A link to this position is on your clipboard." } });
  } catch {
    act(change, { fileNotice: { text: `Copy this link: ${href}` } });
  }
}

/** The pace last chosen here, after `chosen` if that is given. @param {string} [chosen] @returns {number} */
function pace(chosen) {
  const usual = chosen ?? (matchMedia("(prefers-reduced-motion: reduce)").matches ? "0" : byId("pace").value);
  try {
    if (chosen) localStorage.setItem("pace", chosen);
    return Number(localStorage.getItem("pace") ?? usual);
  } catch {
    // A browser that blocks storage just forgets it.
    return Number(usual);
  }
}

/** What each button does, by its id. Its `aria-keyshortcuts` is the key that does the same. @type {Record<string, (state: State) => State>} */
const STEPS = {
  first: (state) => browse(state, 0),
  previous: stepBack,
  next: stepOn,
  last: (state) => browse(state, Infinity),
  resume,
  hint: (state) => (canMove(state) ? change(state, { wantsHint: true, notice: null }) : state),
  undo,
  review: toggleReview,
  think: (state) => change(state, { wantsThoughts: !state.wantsThoughts }),
  new: (state) => newGame(state),
  "key-move": showKeyMove,
  "next-mark": showNextMark,
  save: (state) => save(state, today(".")),
};

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, repeat, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLSelectElement) return;
  const action = key.length === 1 ? Math.max("123456".indexOf(key), "abcdef".indexOf(key.toLowerCase())) : -1;
  const button = Object.keys(STEPS).map(byId).find((one) => one.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase());
  if (action < 0 && !button) return;
  event.preventDefault();
  if (repeat && !key.startsWith("Arrow")) return;
  if (button) button.click();
  else act((state) => pick(state, 6 * state.side + action));
}

/** @param {string} id @param {string} type @param {(event: any) => void} handler */
const on = (id, type, handler) => byId(id).addEventListener(type, (event) => byId(id).ariaDisabled === "true" || handler(event));

// The second half of a double click would stop the review that the first began.
for (const [id, step] of Object.entries(STEPS)) on(id, "click", ({ detail }) => (id === "review" && detail > 1) || act(step));
on("rules", "change", ({ target }) => act(newGame, target.value));
on("side", "change", ({ target }) => act(chooseSide, target.selectedIndex));
on("opponent", "change", ({ target }) => act(chooseOpponent, target.value));
on("pace", "change", ({ target }) => act(change, { pace: pace(target.value) }));
on("records", "change", ({ target }) => act(openRecord, target.selectedIndex));
on("moves", "click", ({ target }) => target.closest("button") && act(showMove, Number(target.closest("button").dataset.number)));
on("plot", "click", ({ target, clientX }) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  act((state) => showMove(state, Number(target.dataset.number ?? Math.round(((clientX - left) / width) * state.view.plies.length))));
});
on("back", "click", () => travel(-1));
on("forward", "click", () => travel(1));
on("load", "click", () => byId("file").click());
on("file", "change", ({ target, timeStamp }) => {
  if (target.files.length) act(load, target.files[0], timeStamp);
  target.value = "";
});
on("link", "click", () => runner?.state.view && copyLink(runner.state));
document.addEventListener("keydown", press);

server.watch();
runner = new Runner(initial(await server.ask("setup"), pace()), performers, show);
const follow = () => runner.apply(open, readAddress(runner.state.setup));
addEventListener("popstate", follow);
follow();
