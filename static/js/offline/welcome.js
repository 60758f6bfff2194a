// The front page's list of what is waiting, as far as the browser knows it without the server.
/** @import {Table} from "../table/table.js" */
/** @import {State} from "../types.js" */
import { element, icon } from "../dom.js";
import { howFar, plural } from "../format.js";
import * as outbox from "../outbox.js";
import { showToday } from "../play/welcome.js";
import { freshPage } from "../refill.js";
import { followAccount, syncSettings } from "../settings.js";
import { watch } from "../storage.js";
import { Store } from "../store.js";
import { toast } from "../toast.js";
import { noteVisitorOn, shownTag, visitorOn } from "../visitor.js";
import { unsent } from "./delivery.js";
import * as games from "./games.js";
import { forgetGamesInHand, keptInHand } from "./in-hand.js";
import { addressOf, isKept } from "./installed.js";
import { OfflineSession } from "./session.js";

const RETRY_MS = 5000;
const firstWorker = navigator.serviceWorker?.controller;

/** Whether the server has failed to bring this copy of the page up to date. */
let isAway = false;
/** @type {HTMLElement[]} */
let rows = [];

export function listStoredGames() {
  const welcome = document.querySelector(".welcome");
  if (!welcome) return;
  games.onChange(list);
  watch("visitor", list);
  new MutationObserver(followServer).observe(welcome, { childList: true });
  followServer();
}

/** A game that the server no longer lists has ended elsewhere. */
function followServer() {
  const today = document.querySelector("#today ul");
  if (today && !isKept())
    forgetGamesInHand((game) => !!today.querySelector(`[href="${addressOf(game)}"]`));
  list();
}

/** Bring the service worker's copy of the page up to date, as soon as the server answers.
 * @param {Table} table @param {(state: State) => void} sitDown */
export async function catchUp(table, sitDown) {
  const fresh = await freshPage();
  if (fresh) followVisitor(fresh);
  if (table.session) return;
  if (!fresh) {
    if (!isAway && location.pathname !== "/") toast("That game needs a connection.", "error");
    isAway = true;
    setTimeout(catchUp, RETRY_MS, table, sitDown);
    return list();
  }
  if (releaseOf(fresh) !== releaseOf(document))
    return mayReload() ? location.reload() : setTimeout(catchUp, RETRY_MS, table, sitDown);
  isAway = false;
  delete document.documentElement.dataset.kept;
  syncSettings();
  const state = dataOn(fresh, "state");
  if (state) sitDown(state);
  else showToday(fresh);
}

/** Someone may have signed in or out since the server last served a page. @param {Document} fresh */
function followVisitor(fresh) {
  noteVisitorOn(fresh);
  followAccount(visitorOn(fresh).name, dataOn(fresh, "kept-settings") ?? {});
}

/** @param {Document} page @param {string} id */
const dataOn = (page, id) => JSON.parse(page.getElementById(id)?.textContent ?? "null");

/** @param {Document} page */
const releaseOf = (page) => page.querySelector("script[src]")?.getAttribute("src");

/** Not under the player's hand, and a second time only if that may bring another page. */
function mayReload() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isInUse = document.querySelector('dialog[open], [aria-busy="true"]');
  const hasNewWorker = navigator.serviceWorker.controller !== firstWorker;
  return !isInUse && (isAway || hasNewWorker || visit.type !== "reload");
}

function list() {
  const today = document.querySelector("#today ul");
  if (!today) return;
  const offlineGame = games.inHand(shownTag());
  const waiting = [
    ...(offlineGame ? [new OfflineSession(offlineGame).view] : []),
    ...(isKept() ? keptInHand().map(withUnsentMoves) : []),
  ];
  for (const row of rows) row.remove();
  const isLed = !!today.querySelector(".resume");
  rows = waiting.map((game, n) => gameRow(game, !n && !isLed));
  if (isAway) today.replaceChildren(...rows, awayRow());
  else if (isLed) today.firstElementChild?.after(...rows);
  else today.prepend(...rows);
}

/** @param {State} state */
function withUnsentMoves(state) {
  const moves = outbox.read(state.id);
  return moves ? new Store(moves.confirmed, moves.pending).view : state;
}

/** @param {State} game @param {boolean} leads */
function gameRow(game, leads) {
  return element(
    "li",
    { class: leads ? "stored resume" : "stored" },
    icon("play"),
    words(game.title, howFar(game)),
    element("a", { href: addressOf(game) }, leads ? "Resume" : "Return to it"),
  );
}

function awayRow() {
  const finished = unsent(shownTag()).length;
  const news = finished
    ? `${plural(finished, "game")} will join your history when you are back online`
    : "You can still deal, for practice";
  return element(
    "li",
    { class: "stored done" },
    icon("offline"),
    words("No connection", news),
    element("a", { href: "/learn/" }, "Lessons"),
  );
}

/** @param {string} title @param {string} text */
const words = (title, text) => element("p", {}, element("b", {}, title), ` ${text}`);
