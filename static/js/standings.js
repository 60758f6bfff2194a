// Keeps a page with a leaderboard up to date. The socket brings the parts of the table that have
// changed. For anything else, the page is asked for again.
import { find } from "./dom.js";
import { freshPage, refill, replace } from "./refill.js";
import { connect } from "./socket.js";

const RETRY_MS = 5000;

/** @param {() => void} [onChange] */
export function followStandings(onChange) {
  let stale = false;
  let asking = false;
  let withinMs = 0;
  /** All that this connection has brought, on which its next message builds.
   * @type {Record<string, string>} */
  let brought = {};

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
      if (fresh) adopt(fresh, brought);
      else await pause(RETRY_MS).then(markStale);
    }
    asking = false;
  }

  const { topic, page, stamp } = find("#standings").dataset;
  connect(`/ws/leaderboards/${topic}/?page=${page}&stamp=${stamp}`, {
    onMessage(message) {
      if (message.type !== "leaderboard") return;
      withinMs = message.ask_within_ms;
      if (!message.parts) return;
      Object.assign(brought, message.parts);
      show(message.parts);
      onChange?.();
    },
    onLink() {
      brought = {};
    },
  });
  addEventListener("visibilitychange", catchUp);
  return { markStale };
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** @param {Record<string, string>} parts */
function show(parts) {
  for (const [id, html] of Object.entries(parts)) {
    const part = find(`#${id}`);
    const replacement = /** @type {Element} */ (part.cloneNode());
    replacement.innerHTML = html;
    replace(part, replacement);
  }
  if (!("rows" in parts)) return;
  const hasRows = find("#rows").childElementCount > 0;
  find("#sheet .data-scroll").hidden = !hasRows;
  if (!hasRows) return;
  find("#sheet").hidden = false;
  document.querySelector("#standings > .empty")?.remove();
}

/** @param {Document} fresh @param {Record<string, string>} brought */
function adopt(fresh, brought) {
  const [shown, next] = [document, fresh].map((page) => find("#standings", page).dataset);
  // Another day has begun, or the deal has opened: that changes more than the live parts.
  if (shown.topic !== next.topic || shown.replays !== next.replays) return location.reload();
  refill(fresh);
  show(brought);
}
