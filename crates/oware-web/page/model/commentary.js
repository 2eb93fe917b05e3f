// The game in words.

import { SIDES, STORES } from "./api.js";
import { analysisOf, endOf, isOnlooker, isOwnTurn, isReplyDue, moverOf, nameAt, nameOf, winnerOf } from "./game.js";
import { isChosen, isReviewed, keyMove, markAt, pickedMove, swingAt, verdictsOf } from "./review.js";
import { findOpponent } from "./seating.js";
import { sentence } from "./state.js";

/** @import {Notice, State} from "./state.js" */

const all = new Intl.ListFormat("en-GB");
const any = new Intl.ListFormat("en-GB", { type: "disjunction" });

export const SILENCE = "The server isn't answering. Start `oware serve` again, and everything carries on.";

/** @param {...(string | false | undefined)} sentences @returns {string} */
const join = (...sentences) => sentences.filter(Boolean).join(" ");

/** @param {string} name @param {string} verb @returns {string} */
const doing = (name, verb) => `${name} ${verb}${name === "You" ? "" : "s"}`;

/** @param {string} name @returns {string} */
const object = (name) => (name === "You" ? "you" : name);

/** @param {string} name @returns {string} */
export const possessive = (name) => (name === "You" ? "Your" : `${name}'s`);

/** A value as a win chance. @param {number} value @returns {string} */
export const chance = (value) => `${Math.round(50 * (1 + value))}%`;

/** What has just happened, and what comes next. @param {State} state @returns {string} */
export function status(state) {
  const { view, cursor, phase } = state;
  const [end, mover] = [endOf(state), SIDES[moverOf(state)]];
  if (phase.name === "sent") return `You sow ${phase.letter}…`;
  if (phase.name === "sowing") return `${doing(nameAt(state, cursor - 1), "sow")} ${view.plies[cursor - 1].letter}…`;
  if (phase.name === "resting") return turnBefore(state, cursor).words;
  if (state.isJudging) return keyMove(state)?.index === cursor ? headline(state) : reproach(state, cursor);
  if (end) return result(state, end);
  const last = turnBefore(state, cursor);
  const previous = turnBefore(state, last.start);
  // A reply can come too soon for the capture before it to have been read.
  const story = join(!state.isPaused && previous.gain > 0 && previous.words, last.words);
  if (isReplyDue(state)) return join(last.words, `${mover} is ${findOpponent(state.setup, state.opponent).is_perfect ? "solving the position" : "thinking"}…`);
  if (cursor === view.plies.length && state.header?.result) return join(story, `The record gives the result as ${state.header.result}.`);
  if (isOnlooker(state) || cursor < view.plies.length) return join(story, `${mover} to move.`);
  if (!isOwnTurn(state)) return join(story, `${mover} moves when you press “Play from here”.`);
  return join(story, view.plies[cursor - 1]?.side === state.side ? "Move again." : "Your move.");
}

/** @param {State} state @param {import("./api.js").End} end @returns {string} */
function result(state, { winner, seeds }) {
  if (winner === null) return "A draw, 24 to 24.";
  return `${doing(nameOf(state, winner), "win")}, ${seeds[winner]} to ${seeds[1 - winner]}.`;
}

/** The turn that ends after `cursor` plies. It is several moves where one earns another. @param {State} state @param {number} cursor */
function turnBefore(state, cursor) {
  const played = state.view.plies.slice(0, cursor);
  const isOthers = (ply, index) => ply.side !== played.at(-1).side || nameAt(state, index) !== nameAt(state, cursor - 1);
  const start = played.findLastIndex(isOthers) + 1;
  const turn = played.slice(start);
  const gain = turn.reduce((sum, ply) => sum + ply.gain, 0);
  const stored = turn.flatMap((ply) => ply.sown).filter((place) => place >= STORES).length;
  const deeds = [`played ${turn.map((ply) => ply.letter).join(" then ")}`, stored && `stored ${stored}`, gain > stored && `captured ${gain - stored}`];
  return { start, gain, words: turn.length ? `${nameAt(state, start)} ${all.format(deeds.filter(Boolean))}.` : "" };
}

/** The line under the status: the most pressing thing that there is to say. @param {State} state @returns {Notice & {fraction?: number}} */
export function message(state) {
  const { isConnected, notice, progress, reviewing, view, wantsHint } = state;
  if (!isConnected) return { text: SILENCE, isProblem: true };
  const wait = (reviewing && progress.review) || (isReplyDue(state) && progress.reply);
  if (wait) return { text: sentence(`${wait.task}, once`), fraction: wait.fraction };
  const advice = notice ?? (wantsHint && analysisOf(state) && { text: `The network would play ${analysisOf(state).best}.` });
  if (reviewing) return { text: "Reviewing the game…", ...advice, fraction: verdictsOf(state).length / view.plies.length };
  if (advice) return advice;
  if (state.phase.name === "sent" || state.phase.name === "sowing") return { text: "" };
  const remark = state.remarks[pickedMove(state)]?.text;
  return { text: join(explanation(state), state.isPaused && verdict(state), remark && `“${remark}”`) };
}

/** Whatever about the position a newcomer would wonder at. @param {State} state @returns {string} */
function explanation(state) {
  const { view, cursor, side, isJudging } = state;
  const end = endOf(state);
  if (isJudging) return "";
  if (end) {
    const added = (owner) => end.seeds[owner] - view.scenes[cursor].counts[STORES + owner];
    const [near, far] = [side, 1 - side].map((owner) => object(nameOf(state, owner)));
    return join(turnBefore(state, cursor).words, end.reason, `That is ${added(side)} more for ${near}, and ${added(1 - side)} for ${far}.`);
  }
  const [south, north] = view.scenes[0].counts.slice(STORES);
  if (cursor < 2 && south > 0 && south === north) return `The board has fewer seeds than usual, so each store starts with ${south}. As ever, 25 win.`;
  const slam = view.plies.slice(Math.max(0, cursor - 2), cursor).findLast((ply) => ply.is_grand_slam);
  return slam ? `${slam.letter} would have captured every seed in the row. Such a grand slam captures nothing.` : "";
}

/** @param {State} state @param {number} index @returns {string} */
const betterAt = (state, index) => `${any.format([...verdictsOf(state)[index].best])} was better than ${state.view.plies[index].letter}.`;

/** @param {State} state @param {number} index @returns {string} */
function reproach(state, index) {
  const mark = markAt(state, index);
  return `${possessive(nameAt(state, index))} move ${index + 1} was ${mark === "inaccuracy" ? "an" : "a"} ${mark}: ${betterAt(state, index)}`;
}

/** What the review makes of the move that is picked, and how surely. @param {State} state @returns {string} */
function verdict(state) {
  const index = pickedMove(state) - 1;
  const found = verdictsOf(state)[index];
  if (!found || !isChosen(state, index) || endOf(state)) return "";
  const source = found.exact ? "That is exact." : "That is the network's opinion.";
  if (state.isJudging) return join(cost(state, index), source);
  if (found.mark) return join(reproach(state, index), source);
  const isBest = found.best.includes(state.view.plies[index].letter);
  return join(isBest ? "No move was better." : `${any.format([...found.best])} was a little better.`, source);
}

/** @param {State} state @param {number} index @returns {string} */
function cost(state, index) {
  const { exact, value_lost, seeds_lost } = verdictsOf(state)[index];
  const [before, after] = swingAt(state, index);
  const outcome = (value) => ["loss", "draw", "win"][Math.round(value) + 1];
  if (value_lost < 0.1) return `It cost ${exact ? "" : "about "}${Math.round(seeds_lost)} seeds of the final margin.`;
  if (exact) return `It turned a ${outcome(before)} into a ${outcome(after)}.`;
  return `${possessive(nameAt(state, index))} win chance fell from ${chance(before)} to ${chance(after)}.`;
}

/** The review in a sentence or two. @param {State} state @returns {string} */
export function headline(state) {
  const { plies } = state.view;
  if (!isReviewed(state)) return `${verdictsOf(state).length} of the ${plies.length} moves are graded.`;
  const key = keyMove(state);
  const hasLoser = winnerOf(state) !== null;
  if (!key) return hasLoser ? "No one move lost the game." : "No move was even an inaccuracy.";
  const [name, move, better] = [nameAt(state, key.index), `move ${key.index + 1}`, betterAt(state, key.index)];
  if (key.isDecisive) return `${name} lost the game at ${move}: ${better}`;
  return join(hasLoser && "No one move lost the game.", `${possessive(name)} ${move} cost the most: ${better}`);
}

/** Which verdicts are exact, and whose the others are. @param {import("./api.js").Review} review @returns {string} */
export function authority({ judge, verdicts }) {
  const exact = verdicts.filter((one) => one.exact).length;
  if (exact === 0) return `These verdicts are the opinion of ${judge}.`;
  if (exact === verdicts.length) return "Every verdict is exact, by an endgame table or the solver.";
  return `${exact} of the ${verdicts.length} verdicts ${exact === 1 ? "is" : "are"} exact, by an endgame table or the solver. The rest are the opinion of ${judge}.`;
}

/** The board, for a screen reader. @param {number[]} counts @returns {string} */
export function narration(counts) {
  return join(...SIDES.map((name, side) => `${name}'s pits: ${counts.slice(6 * side, 6 * side + 6).join(", ")}; store ${counts[STORES + side]}.`));
}
