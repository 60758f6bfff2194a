// The games dealt in this browser that the server has yet to get, for all of its tabs. No DOM.
/** @import {OfflineGame} from "./types.js" */
import { keysWith, load, save, watch } from "../storage.js";
import { GAMES } from "./installed.js";

/** A guest's games follow them into an account. An account's wait, unseen, until it is back.
 * @param {string} player @returns {OfflineGame[]} */
export function gamesOf(player) {
  const games = keysWith(GAMES).map(load).filter(Boolean);
  return games.filter((game) => [player, ""].includes(game.player));
}

/** @param {string} player */
export const inHand = (player) => gamesOf(player).find((game) => !game.ended_at);

/** @param {string} key @returns {OfflineGame | null} */
export const read = (key) => load(GAMES + key);

/** @param {OfflineGame} game @returns {boolean} whether it outlasts the page */
export const write = (game) => save(GAMES + game.key, game);

/** @param {string} key */
export const forget = (key) => save(GAMES + key, null);

/** @param {() => void} listener @param {AbortSignal} [signal] */
export const onChange = (listener, signal) => watch(GAMES, listener, signal);
