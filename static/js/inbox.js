// The header's count of unread news. It asks seldom, and not at all for a page that is out of sight.
import { get } from "./api.js";
import { findAll } from "./dom.js";

const IN_USE_MS = 30_000;
const IDLE_MS = 120_000;
const TICK_MS = 5000;

let askedAt = Date.now();
let wasUsed = true;

export function followInbox() {
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => {
      wasUsed = true;
    });
  }
  setInterval(() => askAfter(wasUsed ? IN_USE_MS : IDLE_MS), TICK_MS);
  document.addEventListener("visibilitychange", () => askAfter(TICK_MS));
  // The Back button and the service worker both bring pages whose count is old.
  addEventListener("pageshow", ({ persisted }) => persisted && askAfter(0));
  if (document.documentElement.hasAttribute("data-kept")) askAfter(0);
}

/** @param {number} ms */
async function askAfter(ms) {
  if (document.hidden || !navigator.onLine || Date.now() - askedAt < ms) return;
  askedAt = Date.now();
  wasUsed = false;
  const answer = await get("/api/inbox/unread").catch(() => null);
  if (!answer) return;
  for (const count of findAll(".unread-count")) {
    count.textContent = answer.unread > 99 ? "99+" : answer.unread || "";
  }
}
