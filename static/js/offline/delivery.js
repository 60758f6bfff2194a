// Sending the games that were finished offline to the server. No DOM.
/** @import {OfflineGame as HandedIn} from "../protocol.js" */
/** @import {State} from "../types.js" */
/** @import {OfflineGame} from "./types.js" */
import { ApiError, post } from "../api.js";
import * as games from "./games.js";

const YEAR_MS = 365 * 24 * 60 * 60 * 1000;
/** The fault is the game's own, so sending it again would not help. */
const FINAL = ["malformed", "too_large"];

/** @param {string} player */
export const unsent = (player) =>
  games.gamesOf(player).filter(({ ended_at, refusal }) => ended_at && !refusal);

/** Once an account has signed in, a guest's games are its own, and no later account's.
 * @param {string} player */
export function adopt(player) {
  for (const game of games.gamesOf(player)) {
    if (game.player !== player) games.write({ ...game, player });
  }
}

/** Send all that can be sent now. The server takes a game once, however often it comes.
 * @param {string} player @param {(key: string, state: State) => void} onSent */
export async function deliver(player, onSent) {
  for (const game of unsent(player)) {
    try {
      const state = await post("/api/offline-games", requestFor(game));
      games.forget(game.key);
      onSent(game.key, state);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (FINAL.includes(error.reason)) games.write({ ...game, refusal: error.message });
      else if (error.reason === "offline") return;
    }
  }
}

/** @param {OfflineGame} game @returns {Omit<HandedIn, "variant">} */
function requestFor({ rules: _, ended_at = 0, ...game }) {
  return { ...game, ended_ms_ago: Math.min(Math.max(0, Date.now() - ended_at), YEAR_MS) };
}
