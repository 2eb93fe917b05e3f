// Who the opponent is, as the rules and the server change.

import { AT_REST } from "./state.js";

/** @import {Opponent, Setup} from "./api.js" */
/** @import {State} from "./state.js" */

/** @param {Setup} setup @param {string} rules @returns {Opponent[]} */
export const opponentsFor = (setup, rules) => setup.opponents.filter(({ only_rules }) => (only_rules ?? rules) === rules);

/** @param {Setup} setup @param {string} [wanted] @returns {Opponent | undefined} */
export const findOpponent = (setup, wanted) => setup.opponents.find(({ id }) => id === wanted);

/**
 * Seats the opponent that is nearest to `wanted`, and says so if that is news.
 * @param {State} state
 * @param {string} [wanted]
 * @param {string} [called] its name, should this server not know it
 * @returns {State}
 */
export function seat(state, wanted, called = wanted) {
  const { setup, view, opponent, favourite } = state;
  const able = opponentsFor(setup, view.game.rules);
  const choices = [wanted, favourite, opponent, setup.opponent, "medium"].map((id) => findOpponent(setup, id));
  const { id, name } = choices.find((one) => able.includes(one));
  const [expected, known] = [wanted ?? opponent, findOpponent(setup, wanted ?? opponent)];
  const seated = { ...state, opponent: id, favourite: wanted && known ? wanted : favourite };
  if (!expected || expected === id) return seated;
  const news = `Your opponent is now “${name}”.`;
  const reason = !known ? `There is no opponent “${called}” here. ` : able.includes(known) ? "" : `“${known.name}” plays only ${known.only_rules}. `;
  return { ...seated, notice: { text: reason + news } };
}

/** The server has answered, and may be another than before. @param {State} state @param {Setup} setup @returns {State} */
export function connected(state, setup) {
  if (JSON.stringify(setup) === JSON.stringify(state.setup)) return state.isConnected ? state : { ...state, isConnected: true };
  const next = { ...state, setup, isConnected: true, progress: {} };
  return state.view ? seat(next, state.opponent, findOpponent(state.setup, state.opponent).name) : next;
}

/** @param {State} state @param {string} opponent @returns {State} */
export const chooseOpponent = (state, opponent) => ({ ...state, opponent, favourite: opponent, notice: null, progress: { ...state.progress, reply: null } });

/** In the middle of a game, the opponent then waits. @param {State} state @param {number} side @returns {State} */
export const chooseSide = (state, side) => ({ ...state, ...AT_REST, side, isPaused: state.view.plies.length > 0 });
