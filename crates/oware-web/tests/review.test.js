import assert from "node:assert/strict";
import test from "node:test";

import { authority, headline } from "../page/model/commentary.js";
import { browse, resume } from "../page/model/play.js";
import { pickedMove, showKeyMove, showNextMark, stepBack, stepOn, summaryOf, toggleReview } from "../page/model/review.js";
import { Table } from "./table.js";

/** A game that the person loses as North. Each of their moves takes their value from one figure to another. */
function lostGame(swings, { exact = false, ...opening } = {}) {
  const mark = (lost) => (lost >= 0.4 ? "blunder" : lost >= 0.2 ? "mistake" : lost >= 0.1 ? "inaccuracy" : null);
  const verdicts = swings.flatMap(([before, after]) => [
    { mark: null, best: "C", value: -before, value_lost: 0, seeds_lost: 0, exact },
    { mark: mark(before - after), best: before > after ? "de" : "b", value: -after, value_lost: before - after, seeds_lost: 10 * (before - after), exact },
  ]);
  return Table.at("Cb".repeat(swings.length), { length: verdicts.length, side: 1, review: { judge: "J", verdicts }, ...opening });
}

test("the move that lost the game is not a worse one that the opponent let off", async () => {
  const table = await lostGame([[0.5, -0.9], [0.1, -0.5], [-0.5, -0.75], [-0.8, -0.8]]);
  assert.equal(table.act(showKeyMove).status, "You lost the game at move 4: d or e was better than b.");
  assert.equal(table.message, "Your win chance fell from 55% to 25%. That is the network's opinion.");
  assert.deepEqual(summaryOf(table.state, 1), { moves: 4, best: 1, inaccuracy: 0, mistake: 1, blunder: 2, seedsLost: 5.625 });
});

test("a game that slipped away is not blamed on one move", async () => {
  assert.match(headline((await lostGame([[0, -0.125], [-0.2, -0.35], [-0.9, -0.9]])).state), /^No one move lost the game. Your move 4 cost the most/);
  assert.equal(headline((await lostGame([[-1, -1]])).state), "No one move lost the game.");
});

test("a move that a match dealt is nobody's fault", async () => {
  const { state } = await lostGame([[0, -0.9], [-0.9, -0.9]], { header: { tags: [["OpeningPlies", "2"]] } });
  assert.deepEqual([headline(state), summaryOf(state, 1).moves], ["No one move lost the game.", 1]);
});

test("an exact verdict says so, and an opinion says whose it is", async () => {
  const table = (await lostGame([[0, -1]], { exact: true })).act(showKeyMove);
  assert.equal(table.message, "It turned a draw into a loss. That is exact.");
  const said = (...flags) => authority({ judge: "J", verdicts: flags.map((exact) => ({ exact })) });
  assert.match(said(true), /^Every verdict is exact/);
  assert.equal(said(false), "These verdicts are the opinion of J.");
  assert.match(said(false, true, true), /^2 of the 3 verdicts are exact.*opinion of J\.$/);
});

test("a review can be stopped, goes on from there, and ends on the key move", async () => {
  const table = await (await Table.at("CaC", { length: 3 })).act(toggleReview).finish("review");
  assert.deepEqual([table.act(toggleReview).tasks, headline(table.state)], [[], "2 of the 3 moves are graded."]);
  assert.equal(table.act(toggleReview).pending.get("review").input.from, 2);
  assert.equal((await table.settle()).status, "North lost the game at move 2: c was better than a.");
  table.act(resume);
  assert.deepEqual([table.moves, table.state.side, table.message, table.state.review.verdicts.length], ["C", 1, "You now play North.", 1]);
});

test("it leaves a person who has gone elsewhere where they are", async () => {
  const table = await (await Table.at("CaCb")).act(toggleReview).act(browse, 3).settle();
  assert.deepEqual([pickedMove(table.state), table.state.review.verdicts.length], [3, 4]);
});

test("another judge's verdicts are kept, and both judges are named", async () => {
  const review = { judge: "old", verdicts: [{ mark: null, best: "old" }] };
  const added = (await (await Table.at("CbCb", { review })).act(toggleReview).settle()).state.review;
  assert.deepEqual([added.judge, added.verdicts.map(({ best }) => best).join()], ["old, and then of J", "old,c,C,c"]);
  assert.deepEqual((await Table.at("C", { review, isPaused: true })).act(toggleReview).tasks, []);
});

test("the loser of a game that was resigned is the one that its record gives", async () => {
  const resigned = async (result) => (await Table.at("AaCb", { header: { tags: [], result } })).act(toggleReview).settle();
  assert.match((await resigned("0-1")).status, /^South lost the game at move 1/);
  assert.match((await resigned("1-0")).status, /^North lost the game at move 2/);
});

test("a marked move is shown before it is played and after, in either direction", async () => {
  const table = await (await Table.at("CaAb")).act(toggleReview).settle();
  const walk = (step, count) => Array.from({ length: count }, () => `${table.act(step).state.cursor}${table.state.isJudging ? "?" : ""}`).join(" ");
  table.act(browse, 0);
  assert.equal(walk(stepOn, 7), "1 1? 2 2? 3 4 4");
  assert.equal(walk(stepBack, 7), "3 2? 2 1? 1 0 0");
  assert.equal(walk(showNextMark, 3), "1? 2? 1?");
});
