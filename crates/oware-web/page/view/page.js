// Draws the whole page from the state.

import { LETTERS, STORES } from "../model/api.js";
import { message, narration, status } from "../model/commentary.js";
import { analysisOf, canMove, canResume, endOf, isBusy, isOnlooker, undoPoint } from "../model/game.js";
import { listedIndex, playersOf } from "../model/records.js";
import { verdictsOf } from "../model/review.js";
import { opponentsFor } from "../model/seating.js";
import { byId, differ, element, enable, say } from "./dom.js";
import { drawGraph } from "./graph.js";
import { drawMoves } from "./moves.js";
import { drawReview } from "./review.js";
import { drawThoughts } from "./thoughts.js";

/** @import {State} from "../model/state.js" */

/** @param {State} state @param {State} before @param {import("./board.js").Board} board */
export function drawPage(state, before, board) {
  drawBoard(state, before, board);
  drawMenus(state, before);
  say("status", status(state));
  drawMessage(message(state));
  drawActions(state);
  drawMoves(state, before);
  drawGraph(state);
  drawReview(state);
  drawThoughts(state);
  drawRecord(state, before);
  for (const part of document.querySelectorAll("[data-rules]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-rules").split(" ").includes(state.view.game.rules));
  }
}

/** @param {State} state @param {State} before @param {import("./board.js").Board} board */
function drawBoard(state, before, board) {
  const { view, cursor, side, phase, isJudging, wantsHint } = state;
  byId("board").ariaBusy = String(isBusy(state));
  board.face(side, !isOnlooker(state));
  // The sowing starts from the scene before, and then has the board to itself.
  if (phase.name === "sowing") return phase === before.phase || board.show(view.scenes[cursor - 1], { isOpen: false });
  const end = endOf(state);
  const counts = end ? [...Array(STORES).fill(0), ...end.seeds] : view.scenes[cursor].counts;
  const better = isJudging ? verdictsOf(state)[cursor].best : ((wantsHint && analysisOf(state)?.best) || "");
  board.show(
    { ...view.scenes[cursor], counts },
    {
      isOpen: canMove(state),
      isOver: Boolean(end),
      lastPit: isJudging ? undefined : view.plies[cursor - 1]?.origin,
      faultedPit: isJudging ? view.plies[cursor].origin : undefined,
      advisedPits: [...better].map((letter) => LETTERS.indexOf(letter)),
    },
  );
  if (!isBusy(state)) say("narration", narration(counts));
}

/** @param {State} state @param {State} before */
function drawMenus(state, before) {
  const { setup, view, opening, opponent, side, pace } = state;
  // Rebuilding a menu would close it.
  if (setup !== before.setup || view.game.rules !== before.view?.game.rules) {
    byId("rules").replaceChildren(...setup.rule_sets.map((name) => new Option(name)));
    byId("opponent").replaceChildren(...opponentsFor(setup, view.game.rules).map(({ id, name }) => new Option(name, id)));
  }
  const choices = { opponent, rules: (opening ?? view).game.rules, side: ["south", "north"][side], pace: String(pace) };
  for (const [id, value] of Object.entries(choices)) if (byId(id).value !== value) byId(id).value = value;
}

/** @param {ReturnType<typeof message>} shown */
export function drawMessage({ text, isProblem = false, fraction }) {
  say("notice", text);
  byId("notice").classList.toggle("problem", isProblem);
  byId("work").hidden = fraction === undefined;
  byId("progress").value = fraction ?? 0;
  say("percent", `${Math.floor(100 * (fraction ?? 0))}%`);
}

/** @param {State} state */
function drawActions(state) {
  say("resume", state.isJudging ? "Try again" : "Play from here");
  say("review", state.reviewing ? "Stop review" : "Review");
  enable({ resume: canResume(state), hint: canMove(state), undo: undoPoint(state) >= 0, review: state.view.plies.length > 0 });
}

/** @param {State} state @param {State} before */
function drawRecord(state, before) {
  const { listing, header, fileNotice } = state;
  if (differ(state, before, "listing")) {
    byId("records").replaceChildren(...listing.records.map((record, index) => new Option(`${index + 1} of ${listing.total}: ${playersOf(record).join(" against ")}`)));
    byId("records").hidden = listing.records.length < 2;
  }
  if (differ(state, before, "listing", "header", "opening") && !state.opening) byId("records").selectedIndex = listedIndex(state);
  if (differ(state, before, "header")) {
    const known = (header?.tags ?? []).filter(([name, value]) => value !== "?" && name !== "OwareFormat");
    byId("tags").replaceChildren(...known.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
  }
  say("file-notice", fileNotice?.text ?? "");
  byId("file-notice").classList.toggle("problem", Boolean(fileNotice?.isProblem));
  byId("file-fault").hidden = !fileNotice?.detail;
  say("file-detail", fileNotice?.detail ?? "");
}
