// Keeps the front page's list true. Other tabs, unsent moves and midnight can outdate it.
import { find, findAll, write } from "../dom.js";
import { howFar } from "../format.js";
import * as outbox from "../outbox.js";
import { freshPage, refill } from "../refill.js";
import { Store } from "../store.js";

let midnight = 0;

/** @param {Document | null} page */
const hasList = (page) => !!page?.getElementById("today");

export function followToday() {
  outbox.onChange((id) => (outbox.read(id) ? countUnsentMoves() : refreshToday()));
  addEventListener("visibilitychange", refreshToday);
  addEventListener("online", refreshToday);
  adopt();
}

async function refreshToday() {
  if (!document.hidden && hasList(document)) showToday(await freshPage());
}

/** @param {Document | null} fresh from `freshPage`. A game may have been dealt since it was asked for */
export function showToday(fresh) {
  if (!fresh || !hasList(fresh) || !hasList(document)) return;
  refill(fresh);
  adopt();
}

function adopt() {
  countUnsentMoves();
  clearTimeout(midnight);
  for (const { dataset } of findAll("[data-lasts-ms]"))
    midnight = setTimeout(refreshToday, Number(dataset.lastsMs));
}

function countUnsentMoves() {
  for (const row of findAll("[data-in-hand]")) {
    const unsent = outbox.read(row.dataset.inHand ?? "");
    if (!unsent) continue;
    const { view } = new Store(unsent.confirmed, unsent.pending);
    write(find("[data-stands]", row), howFar(view));
  }
}
