// `/` and `/games/<id>/`: one table, on which game follows game without a page load.
/** @import {OfflineSession} from "../offline/session.js" */
/** @import {Dealt} from "../play/dealing.js" */
/** @import {Aftermath} from "../play/aftermath.js" */
import { embedded, find } from "../dom.js";
import { keepInHand } from "../offline/in-hand.js";
import { addressOf } from "../offline/installed.js";
import { chosen, listenForChoice } from "../play/choice.js";
import { listenForDeals } from "../play/dealing.js";
import { followToday } from "../play/welcome.js";
import { ServerSession } from "../sessions/server.js";
import { Table } from "../table/table.js";
import { GUEST, showVisitor } from "../visitor.js";

/** What the end of a game needs is fetched from here on, so that neither end waits for it. */
const MOVES_UNDER_WAY = 10;
const DEALT_OFFLINE = "An offline game is practice. It will join your history.";

const root = find(".table");
const table = new Table(root, {
  onConfirmed: followGame,
  onShown: () => offline?.offerMeanwhile(table),
});
/** @type {typeof import("../offline/page.js") | null | undefined} */
let offline;
/** @type {ServerSession | OfflineSession | undefined} */
let session;
/** @type {Aftermath | undefined} */
let aftermath;
let cameInPlay = false;

/** @param {Dealt} dealt */
function sitDown(dealt) {
  aftermath?.close();
  aftermath = undefined;
  root.querySelector(".welcome")?.remove();
  cameInPlay = ("view" in dealt ? dealt.view : dealt).status === "playing";
  session = "view" in dealt ? dealt : new ServerSession(dealt);
  table.sit(session);
  return session.view;
}

async function followGame() {
  if (!session) return;
  const { confirmed: state, connection } = session;
  if (connection?.isSignedOut) showVisitor(GUEST);
  if (connection && navigator.serviceWorker) keepInHand(state, session.elapsed);
  find('[data-deal="restart"]', root).hidden = !state.can_restart;
  const playing = state.status === "playing";
  if (playing && state.moves < MOVES_UNDER_WAY) return;
  const loaded = await import("../play/aftermath.js").catch(() => null);
  if (playing || session.confirmed.id !== state.id) return;
  if (!loaded) table.say("The game is saved. Reload the page to see its result.");
  else if (aftermath) aftermath.update(state);
  else aftermath = new loaded.Aftermath(root, table, state, cameInPlay);
}

listenForDeals(
  () => session,
  (dealt) => {
    const game = sitDown(dealt);
    history.pushState(null, "", addressOf(game));
    showVisitor();
    if (game.offline) table.say(DEALT_OFFLINE);
    table.focus();
  },
);

// Going back leads to another game, or to none. A jump within the page leads nowhere.
addEventListener("popstate", () => {
  const here = location.pathname + (session?.view.offline ? location.search : "");
  if (here !== (session ? addressOf(session.view) : "/")) location.reload();
});

listenForChoice(() => session || table.clear(chosen().rules));
followToday();

const state = embedded("state");
if (state) sitDown(state);
else table.clear(chosen().rules);

navigator.serviceWorker?.ready.then(async () => {
  offline = await import("../offline/page.js").catch(() => null);
  offline?.takeUp(table, sitDown);
});
