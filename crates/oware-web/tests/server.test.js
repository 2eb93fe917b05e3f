import assert from "node:assert/strict";
import test from "node:test";

import { Server } from "../page/shell/server.js";

/** A server whose answers to `view` are these in turn. With null it is away, and misses the next look too. */
function serving(context, answers) {
  const [news, stop] = [[], new AbortController()];
  let isAway = false;
  context.mock.method(globalThis, "fetch", async (path) => {
    const answer = path === "api/setup" ? (isAway ? null : [200, '"setup"']) : answers.shift();
    isAway = path !== "api/setup" && !answer;
    if (!answer) throw new TypeError("no connection");
    return new Response(answer[1], { status: answer[0] });
  });
  const server = new Server((setup) => news.push(setup), 1);
  server.watch(stop.signal);
  context.after(() => stop.abort());
  return [server, news];
}

test("a request outlasts a server that is lost, and one that is replaced", async (context) => {
  const [server, news] = serving(context, [null, [409, "who?"], [200, "7"]]);
  assert.equal(await server.ask("view", {}), 7);
  const first = news.indexOf(null);
  assert.deepEqual(news.slice(first, first + 3), [null, "setup", "setup"]);
});

test("progress is passed on until the answer comes", async (context) => {
  const [[server], told] = [serving(context, [[202, "0.1"], [202, "0.9"], [200, "7"]]), []];
  assert.deepEqual([await server.ask("view", {}, { onProgress: (share) => told.push(share) }), told], [7, [0.1, 0.9]]);
});

test("a refusal is not tried again", async (context) => {
  const [server] = serving(context, [[400, "ply 2 is illegal"], [200, "7"]]);
  await assert.rejects(server.ask("view", {}), /ply 2/);
});
