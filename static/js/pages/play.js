// `/` and `/games/<id>/`: one table, on which game follows game without a page load.
/** @import {Aftermath} from "../play/aftermath.js" */
/** @import {State} from "../types.js" */
import { embedded, find } from "../dom.js";
import { chosen, listenForChoice } from "../play/choice.js";
import { listenForDeals } from "../play/dealing.js";
import { followToday } from "../play/welcome.js";
import { ServerSession } from "../sessions/server.js";
import { Table } from "../table/table.js";
import { showVisitor } from "../visitor.js";

/** What the end of a game needs is fetched from here on, so that neither end waits for it. */
const MOVES_UNDER_WAY = 10;

const root = find(".table");
const table = new Table(root, { onConfirmed: followGame });
/** @type {ServerSession | undefined} */
let session;
/** @type {Aftermath | undefined} */
let aftermath;
let cameInPlay = false;

/** @param {State} state */
function sitDown(state) {
  aftermath?.close();
  aftermath = undefined;
  root.querySelector(".welcome")?.remove();
  cameInPlay = state.status === "playing";
  session = new ServerSession(state);
  table.sit(session);
}

async function followGame() {
  if (!session) return;
  const { confirmed: state, connection } = session;
  if (connection.isSignedOut) showVisitor("");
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
  () => session?.view,
  (state) => {
    history.pushState(null, "", `/games/${state.id}/`);
    showVisitor();
    sitDown(state);
    table.focus();
  },
);

// Going back leads to another game, or to none. A jump within the page leads nowhere.
addEventListener("popstate", () => {
  if (location.pathname !== (session ? `/games/${session.view.id}/` : "/")) location.reload();
});

listenForChoice(() => session || table.clear(chosen.rules));
followToday();

const state = embedded("state");
if (state) sitDown(state);
else table.clear(chosen.rules);
