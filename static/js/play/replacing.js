// New games that end one in hand. The server ends only the game that was asked about, and only as
// it stood then. Each gives null if the player keeps their game.
/** @import {State} from "../types.js" */
import { ApiError, get, PATIENCE_MS, post } from "../api.js";
import { ask } from "../dialog.js";
import { howFar } from "../format.js";
import * as outbox from "../outbox.js";
import { isUntouched } from "../rules.js";

/** Signing in can leave a player with two games in hand, and then the one on the table is meant.
 * @param {string} variant @param {State} [onTable] */
export function dealClassic(variant, onTable) {
  // A front page that lists no game saves a round trip. If it is wrong, the server says "stale".
  let expectsNone = !!document.querySelector("html:not([data-kept]) #today");
  expectsNone &&= !document.querySelector("[data-in-hand]");
  async function gameInHand() {
    if (expectsNone) {
      expectsNone = false;
      return null;
    }
    const here = onTable?.ends_on_deal && (await get(`/api/games/${onTable.id}`));
    return here?.ends_on_deal ? here : (await get("/api/games/in-hand")).game;
  }
  return replace(gameInHand, { mode: "classic", variant }, (counters) => ({
    title: "Give up your game in hand?",
    text: `Dealing ends it with ${counters}. That score is saved.`,
    yes: "Yes, deal",
    no: "Keep it",
  }));
}

/** @param {State} game */
export function restart({ id }) {
  async function gameInHand() {
    const game = await get(`/api/games/${id}`);
    return game.can_restart ? game : null;
  }
  return replace(gameInHand, { mode: "practice", retry: id }, (counters) => ({
    title: "Restart this deal?",
    text: `This try ends with ${counters}, and the same cards are dealt again.`,
    yes: "Yes, restart",
    no: "Keep playing",
  }));
}

/**
 * @param {() => Promise<State | null>} gameInHand
 * @param {{mode: string, variant?: string, retry?: string}} request
 * @param {(counters: string) => Parameters<typeof ask>[0]} question
 * @returns {Promise<State | null>}
 */
async function replace(gameInHand, request, question) {
  const again = () => replace(gameInHand, request, question);
  const game = await gameInHand();
  if (game && outbox.read(game.id)) {
    if (await outbox.emptied(game.id, PATIENCE_MS)) return again();
    throw new ApiError("offline", "Your last moves have not reached the server yet. Try again.", 0);
  }
  if (game && !isUntouched(game) && !(await ask(question(howFar(game))))) return null;
  // With no game in hand, a deal insists that there is none, and a restart is a plain retry.
  const replaces = game ? { [game.id]: game.version } : request.retry ? undefined : {};
  return post("/api/games", { ...request, replaces }).catch((error) => {
    if (error.reason === "stale") return again();
    throw error;
  });
}
