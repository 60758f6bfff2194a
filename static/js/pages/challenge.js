// `/challenges/<code>/`: while it is open, the page keeps itself up to date.
import "../challenge/buttons.js";
import { freshPage, refill } from "../refill.js";

const REFRESH_MS = 5000;

/** The open challenge as the server last drew it. */
let drawn = "";

async function refresh() {
  if (document.hidden || document.querySelector("dialog[open], [aria-busy]")) return;
  const fresh = await freshPage();
  if (!fresh) return;
  const html = fresh.getElementById("open")?.innerHTML;
  if (html === undefined) return location.reload();
  if (html !== drawn) refill(fresh);
  drawn = html;
}

if (document.getElementById("open")) {
  setInterval(refresh, REFRESH_MS);
  addEventListener("visibilitychange", refresh);
}
