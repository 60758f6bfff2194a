// Keeps a page with a leaderboard up to date. The socket says when; the server draws it again.
import { find } from "./dom.js";
import { freshPage, refill } from "./refill.js";
import { connect } from "./socket.js";

const RETRY_MS = 5000;

export function followStandings() {
  let stale = false;
  let asking = false;
  let withinMs = 0;

  function markStale() {
    stale = true;
    catchUp();
  }

  async function catchUp() {
    if (asking) return;
    asking = true;
    while (stale && !document.hidden) {
      await pause(Math.random() * withinMs);
      stale = false;
      const fresh = await freshPage();
      if (fresh) adopt(fresh);
      else await pause(RETRY_MS).then(markStale);
    }
    asking = false;
  }

  connect(`/ws/leaderboards/${find("#standings").dataset.topic}/`, {
    onMessage(message) {
      if (message.type !== "leaderboard") return;
      withinMs = message.ask_within_ms;
      if (asking || message.stamp !== find("#standings").dataset.stamp) markStale();
    },
  });
  addEventListener("visibilitychange", catchUp);
  return { markStale };
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** @param {Document} fresh */
function adopt(fresh) {
  const [shown, next] = [document, fresh].map((page) => find("#standings", page).dataset);
  // Another day has begun, or the deal has opened: that changes more than the live parts.
  if (shown.topic !== next.topic || shown.replays !== next.replays) return location.reload();
  refill(fresh);
}
