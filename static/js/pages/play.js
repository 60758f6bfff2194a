// `/` and `/games/<id>/`: one table, on which game follows game without a page load.
/** @import {Aftermath} from "../play/aftermath.js" */
/** @import {Table} from "../table/table.js" */
/** @import {State} from "../types.js" */
import { BoardView } from "../board.js";
import { embedded, find } from "../dom.js";
import { listenForDeals } from "../play/dealing.js";
import { pressShortcut } from "../table/keyboard.js";
import { mountTable } from "../table/table.js";

const root = find(".table");
/** @type {Table | undefined} */
let table;
/** @type {Aftermath | undefined} */
let aftermath;

/** @param {State} first */
function sitDown(first) {
  table?.unmount();
  aftermath?.close();
  aftermath = undefined;
  root.querySelector(".welcome")?.remove();
  const mounted = mountTable(root, first, {
    async onState(state) {
      if (state.status === "playing") return;
      const { Aftermath } = await import("../play/aftermath.js");
      if (table !== mounted) return;
      if (aftermath) aftermath.update(state);
      else aftermath = new Aftermath(root, mounted, first.status === "playing");
    },
  });
  table = mounted;
}

listenForDeals(
  () => table?.view,
  (state) => {
    history.pushState(null, "", `/games/${state.id}/`);
    document
      .querySelector(".sign-in")
      ?.setAttribute("href", `/accounts/login/?next=${location.pathname}`);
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
