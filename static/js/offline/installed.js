// All that a page needs of offline play until it is offline. Browsers offer it only over HTTPS and
// on localhost, and elsewhere this does nothing.
/** @import {State} from "../types.js" */
/** @import {OfflineSession} from "./session.js" */
/** @import {Source} from "./types.js" */
import { ApiError } from "../api.js";
import { keysWith, watch } from "../storage.js";

/** Starts the name under which a game dealt in the browser is stored. */
export const GAMES = "offline-game:";

const SETTLING_MS = 1500;
const PROBE_MS = 2500;

/** Whether the site would open with no connection. */
export const isInstalled = () => !!navigator.serviceWorker?.controller;

/** Whether this is the service worker's copy of a page, and the server has yet to bring it up to date. */
export const isKept = () => "kept" in document.documentElement.dataset;

/** @param {State} game */
export const addressOf = ({ offline, id }) => (offline ? `/?offline=${id}` : `/games/${id}/`);

export function prepareForOffline() {
  addEventListener("load", installSoon);
  const callCourier = () => import("./courier.js").catch(() => null);
  if (keysWith(GAMES).length) callCourier();
  watch(GAMES, callCourier);
}

/** The worker fetches much, so it lets the page and a deal go first. */
function installSoon() {
  setTimeout(() => {
    if (document.querySelector('[aria-busy="true"]')) installSoon();
    else navigator.serviceWorker?.register("/service-worker.js").catch(() => null);
  }, SETTLING_MS);
}

/**
 * Start a game on the server, or in the browser if the server cannot be had.
 * @param {() => Promise<State | null>} start null if it is called off
 * @param {Source} source
 * @param {boolean} inDoubt a weak signal fails slowly, so the server is first asked if it is there
 * @returns {Promise<State | OfflineSession | null>}
 */
export async function orOffline(start, source, inDoubt) {
  if (!isInstalled()) return start();
  try {
    if (!inDoubt || (await isReachable())) return await start();
  } catch (error) {
    const isAway = error instanceof ApiError && (!error.status || error.status >= 502);
    if (!isAway) throw error;
  }
  return dealOffline(source);
}

/** @param {Source} source */
export async function dealOffline(source) {
  const loaded = await import("./dealing.js").catch(() => null);
  if (!loaded) throw new ApiError("offline", "Reload the page to play offline.", 0);
  return loaded.dealOffline(source);
}

async function isReachable() {
  const signal = AbortSignal.timeout(PROBE_MS);
  const asking = fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal });
  return (await asking.catch(() => null))?.ok;
}
