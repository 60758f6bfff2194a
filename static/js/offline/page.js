// What the play page adds once the site is installed: stored games, and the way to an offline one.
/** @import {Dealt} from "../play/dealing.js" */
/** @import {Table} from "../table/table.js" */
import { element, find } from "../dom.js";
import { load, save } from "../storage.js";
import { outOfMoves } from "../table/words.js";
import { shownTag } from "../visitor.js";
import { onSent } from "./courier.js";
import * as games from "./games.js";
import { keptInHand } from "./in-hand.js";
import { addressOf, isInstalled, isKept } from "./installed.js";
import { OfflineSession } from "./session.js";
import { catchUp, listStoredGames } from "./welcome.js";

const offer = element(
  "p",
  { class: "toast lasting" },
  "This game’s reshuffle has to wait for a connection.",
  element(
    "button",
    { class: "button small", type: "button", "data-deal": "offline" },
    "Play offline",
  ),
);

/** @param {Table} table @param {(dealt: Dealt) => void} sitDown */
export function takeUp(table, sitDown) {
  const stored = !table.session && storedGameHere();
  if (stored) sitDown(stored);
  listStoredGames();
  if (isKept()) catchUp(table, sitDown);

  onSent((key, state) => {
    const { session } = table;
    if (!(session instanceof OfflineSession) || session.view.id !== key) return;
    if (load("first-game") === key) save("first-game", state.id);
    history.replaceState(null, "", addressOf(state));
    // A tab that slept has missed how the game went on in another.
    const isSame = session.view.version === state.version && session.view.status === state.status;
    if (isSame) session.arrived(state);
    else sitDown(state);
  });
}

/** Offer an offline game while the one on the table can only wait. @param {Table} table */
export function offerMeanwhile({ session }) {
  const needsReshuffle =
    session?.connection?.link === "offline" &&
    session.view.yours &&
    (outOfMoves(session.view) || session.pending.some(({ type }) => type === "reshuffle"));
  if (!needsReshuffle || !isInstalled()) offer.remove();
  else if (!offer.isConnected) find(".toasts").append(offer);
}

/** The game that the page's address names, if this browser has it. */
function storedGameHere() {
  const key = new URLSearchParams(location.search).get("offline");
  const game = games.gamesOf(shownTag()).find((each) => each.key === key);
  if (game) return new OfflineSession(game);
  return keptInHand().find((state) => addressOf(state) === location.pathname);
}
