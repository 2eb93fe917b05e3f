import assert from "node:assert/strict";
import test from "node:test";

import { HUMAN } from "../page/model/api.js";
import { headline, message } from "../page/model/commentary.js";
import { isBusy } from "../page/model/game.js";
import { browse, newGame, pick, resume, undo } from "../page/model/play.js";
import { load, save } from "../page/model/records.js";
import { showKeyMove, showNextMark, stepBack, stepOn, toggleReview } from "../page/model/review.js";
import { chooseOpponent, chooseSide, connected } from "../page/model/seating.js";
import { change } from "../page/model/state.js";
import { SETUP, Table, offer } from "./table.js";

const savedPlayers = (table) => save(table.state, "").saving.tags.slice(-2).map(([, name]) => name);

async function loadGames(table, records, more = {}) {
  const whole = records.map(({ moves, ...record }) => ({ game: { rules: "oware", moves }, tags: [], result: null, remarks: {}, review: null, notes: [], opponents: [null, null], ...record }));
  await table.act(load, { name: "f.ogn", size: 1 }, 0).finish("load", { records: whole, total: whole.length, problem: null, ...more });
  return table.settle();
}

test("of many taps the first counts, and no other until the opponent has moved", async () => {
  const table = await Table.at("");
  for (const task of ["move", "sow", "rest", "reply", "sow"]) {
    assert.deepEqual(table.act(pick, 0).act(pick, 1).tasks, [task]);
    await table.finish(task);
  }
  assert.deepEqual([table.moves, table.tasks], ["Ab", []]);
});

test("a capture that isn't acted out stays longer, and is still told after the reply", async () => {
  const rest = async (pit) => {
    const table = (await Table.at("")).act(pick, pit);
    await (await table.finish("move")).finish("sow");
    return [table, table.pending.get("rest").input.time];
  };
  const [[, plain], [table, capture]] = [await rest(0), await rest(5)];
  assert.ok(capture >= 1000 && capture > plain);
  assert.equal(table.status, "You played F and captured 2.");
  assert.equal((await table.settle()).status, "You played F and captured 2. North played b. Your move.");
});

test("a move that waits for the server outlasts a change of level", async () => {
  const table = (await Table.at("")).act(pick, 2).act(change, { isConnected: false }).act(chooseOpponent, "hard");
  assert.match(table.message, /isn't answering/);
  await table.act(connected, SETUP).settle();
  assert.deepEqual([table.moves, table.state.players, table.message], ["Cb", [HUMAN, "HARD"], ""]);
});

test("an answer to a position that has gone is dropped", async () => {
  const table = await Table.at("CbC");
  const { resolve } = table.pending.get("reply");
  table.act(undo);
  resolve(null);
  await new Promise(setImmediate);
  assert.deepEqual([table.moves, table.tasks], ["Cb", []]);
});

test("the menus don't change who played", async () => {
  const table = (await Table.at("Cb")).act(chooseSide, 1).act(chooseOpponent, "hard");
  assert.match(table.status, /^North played b/);
  assert.deepEqual(savedPlayers(table), [HUMAN, "MEDIUM"]);
  await table.act(resume).settle();
  assert.deepEqual(savedPlayers(table), [`${HUMAN} and HARD`, "MEDIUM"]);
  assert.equal((await Table.at("CbC", { length: 3 })).act(chooseSide, 1).status, "South wins, 30 to 18.");
});

test("a game that changed hands comes back from its file as it was", async () => {
  const table = await (await Table.at("Cb")).act(chooseSide, 1).act(chooseOpponent, "hard").act(resume).settle();
  await table.act(pick, 7).settle();
  const { game, ...record } = save(table.state, "").saving;
  const { players, side, opponent, remarks } = (await loadGames(await Table.at(""), [{ ...record, moves: game.moves }])).state;
  assert.deepEqual([players, side, opponent], [[HUMAN, "MEDIUM", "HARD", HUMAN, "HARD"], 1, "hard"]);
  assert.ok(Object.values(remarks).every(({ text }) => text === ""));
});

test("other people's game is told as South and North", async () => {
  const table = await loadGames(await Table.at("", { length: 3 }), [{ moves: "CbC", tags: [["South", "Ama"], ["north", "Kofi"]] }]);
  assert.equal(table.status, "South wins, 30 to 18.");
  assert.doesNotMatch(table.message, /you/i);
  await table.act(browse, 2).act(pick, 3).settle();
  assert.deepEqual([table.status, savedPlayers(table)], ["You win, 30 to 18.", [`Ama and ${HUMAN}`, "Kofi"]]);
});

test("a person's own record seats both players, and keeps the remarks on moves that stay", async () => {
  const remarks = { 1: { marks: "!", text: "" }, 4: { marks: "", text: "late" } };
  const record = { moves: "CbCb", tags: [["South", "net:sims=14"], ["North", HUMAN]], opponents: ["hard", null], remarks };
  const table = await loadGames(await Table.at(""), [record]);
  assert.deepEqual([table.state.side, table.state.opponent, table.message], [1, "hard", "“late”"]);
  assert.deepEqual(save(table.state, "").saving.remarks, remarks);
  assert.deepEqual(save(table.act(undo).state, "").saving.remarks, { 1: remarks[1] });
  await loadGames(table, [{ ...record, opponents: [null, null] }]);
  assert.match(table.message, /no opponent “net:sims=14” here/);
});

test("whatever of a file is not listed is said", async () => {
  const table = await Table.at("Cb");
  const said = async (...file) => (await loadGames(table, ...file)).state.fileNotice?.text;
  assert.match(await said([], { problem: "line 1: x" }), /^“f.ogn” can't be read/);
  assert.equal(table.moves, "Cb");
  assert.equal(await said([{ moves: "" }], { total: 6000 }), "The list has the first 1 of its 6,000 games.");
  assert.equal(await said([{ moves: "" }], { problem: "x" }), "What follows game 1 can't be read.");
  assert.equal(await said([{ moves: "" }]), undefined);
  assert.match(table.act(load, { size: 2 ** 20 + 1 }).state.fileNotice.text, /limit of 1 MB/);
});

test("a server with other networks is not taken for the one before", async () => {
  const table = await Table.at("C", { opponent: "own" });
  table.act(connected, { ...SETUP, opponents: [offer("new", "oware"), offer("medium")], opponent: "new" });
  assert.equal(table.message, "There is no opponent “OWN” here. Your opponent is now “NEW”.");
  assert.equal(table.pending.get("reply").input.opponent, "new");
});

test("a wait says what is being built and how far it is", async () => {
  const table = await Table.at("C");
  table.pending.get("reply").onProgress({ task: "building a table", fraction: 0.25 });
  assert.deepEqual(message(table.state), { text: "Building a table, once.", fraction: 0.25 });
  assert.equal(message(table.act(chooseOpponent, "hard").state).fraction, undefined);
});

test("an opponent that fails waits to be asked again", async () => {
  const table = await (await Table.at("C")).finish("reply", new Error("it broke"));
  assert.deepEqual([table.tasks, table.message, table.act(resume).tasks], [[], "It broke.", ["reply"]]);
});

test("whatever happens in whatever order, the state holds together and comes to rest", async () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const steps = [
    ...Array(4).fill((state) => pick(state, 6 * state.side + below(6))),
    (state) => browse(state, below(12) - 1),
    (state) => chooseSide(state, below(2)),
    (state) => chooseOpponent(state, ["medium", "hard"][below(2)]),
    (state) => (below(4) ? state : newGame(state, SETUP.rule_sets[below(2)])),
    (state) => change(state, { wantsThoughts: !state.wantsThoughts }),
    ...[resume, undo, toggleReview, showKeyMove, showNextMark, stepBack, stepOn],
  ];
  const seen = new Set();
  for (let round = 0; round < 200; round++) {
    const table = await Table.at("CbAa".slice(0, below(5)), { length: 8 });
    for (let turn = 0; turn < 150; turn++) {
      const task = table.tasks[below(table.tasks.length || 1)];
      if (task && below(3)) await table.finish(task, below(20) || ["sow", "rest"].includes(task) ? undefined : new Error("no"));
      else table.act(steps[below(steps.length)]);
      const { view, players, cursor, review, phase, isJudging } = table.state;
      assert.equal(players.length, view.plies.length);
      assert.equal(view.scenes.length, view.game.moves.length + 1);
      assert.ok(cursor >= 0 && cursor <= view.plies.length && (review?.verdicts.length ?? 0) <= view.plies.length);
      assert.ok(!isJudging || review.verdicts[cursor].mark);
      assert.doesNotMatch(table.status + table.message + (review ? headline(table.state) : ""), /undefined|null|NaN|false/);
      assert.ok(Number.isFinite(message(table.state).fraction ?? 0));
      assert.ok(!isBusy(table.state) || table.tasks.length > 0);
      seen.add(phase.name).add(isJudging).add(view.end ? "over" : "open");
    }
    assert.ok(!isBusy((await table.settle()).state));
  }
  assert.equal(seen.size, 8);
});
