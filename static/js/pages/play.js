// `/` and `/games/<id>/`: one table, on which game follows game without a page load.
/** @import {Aftermath} from "../play/aftermath.js" */
/** @import {Table} from "../table/table.js" */
/** @import {State} from "../types.js" */
import { BoardView } from "../board.js";
import { embedded, find } from "../dom.js";
import { listenForDeals } from "../play/dealing.js";
import { pressShortcut } from "../table/keyboard.js";
import { mountTable } from "../table/table.js";

/** What the end of a game needs is fetched from here on, so that neither end waits for it. */
const MOVES_UNDER_WAY = 10;

const root = find(".table");
const visitor = find(".site-nav .visitor", document, HTMLAnchorElement);
/** @type {Table | undefined} */
let table;
/** @type {Aftermath | undefined} */
let aftermath;

/** Signing in leads back to the game that is on the table. */
function offerSignIn() {
  visitor.textContent = "Sign in";
  visitor.href = `/accounts/login/?next=${location.pathname}`;
}

/** @param {State} first */
function sitDown(first) {
  table?.unmount();
  aftermath?.close();
  aftermath = undefined;
  root.querySelector(".welcome")?.remove();
  const mounted = mountTable(root, first, {
    async onState(state) {
      if (first.yours && !state.yours) offerSignIn();
      const playing = state.status === "playing";
      if (playing && state.moves < MOVES_UNDER_WAY) return;
      const loaded = await import("../play/aftermath.js").catch(() => null);
      if (playing || table !== mounted) return;
      if (!loaded) mounted.say("The game is saved. Reload the page to see its result.");
      else if (aftermath) aftermath.update(state);
      else aftermath = new loaded.Aftermath(root, mounted, first.status === "playing");
    },
  });
  table = mounted;
}

listenForDeals(
  () => table?.view,
  (state) => {
    history.pushState(null, "", `/games/${state.id}/`);
    if (visitor.matches(".sign-in")) offerSignIn();
    sitDown(state);
    table?.board.cells[0].focus();
  },
);

// Going back leads to another game, or to none. A jump within the page leads nowhere.
addEventListener("popstate", () => {
  if (location.pathname !== (table ? `/games/${table.view.id}/` : "/")) location.reload();
});
addEventListener("keydown", (event) => table || pressShortcut(root, event));

const state = embedded("state");
if (state) sitDown(state);
else new BoardView(find(".board", root));
