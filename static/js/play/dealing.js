// Starting a game: Deal, the Practice dialog, Restart, Retry this deal and Keep going.
/** @import {OfflineSession} from "../offline/session.js" */
/** @import {Source} from "../offline/types.js" */
/** @import {ServerSession} from "../sessions/server.js" */
/** @import {State} from "../types.js" */
import { explain, post } from "../api.js";
import { find } from "../dom.js";
import { keepGoing } from "../keep-going.js";
import { dealOffline, isKept, orOffline } from "../offline/installed.js";
import { toast } from "../toast.js";
import { chosen, named, remember } from "./choice.js";
import { dealClassic, restart } from "./replacing.js";

/** @typedef {State | OfflineSession} Dealt */

/** @param {object} source @returns {Promise<State>} */
const practise = (source) => post("/api/games", { mode: "practice", ...source });

/** @param {string} variant @param {string | null} [seed] @returns {Source} */
const sourceOf = (variant, seed) => ({ variant, rules: named(variant).rules, seed });

/** What each button asks of the server for a game that it holds, by its `data-deal`.
 * @type {Record<string, (game: State) => Promise<State | null>>} */
const AGAIN = { retry: ({ id }) => practise({ retry: id }), restart, keep_going: keepGoing };

/** @param {() => ServerSession | OfflineSession | undefined} current
 * @param {(dealt: Dealt) => void} begin */
export function listenForDeals(current, begin) {
  const dialog = find("#practice", document, HTMLDialogElement);
  const problem = find(".error", dialog);
  let busy = false;

  /** @param {HTMLElement} button @param {() => Promise<Dealt | null>} start null if called off */
  async function deal(button, start) {
    if (busy) return;
    busy = true;
    button.ariaBusy = "true";
    problem.textContent = "";
    try {
      const dealt = await start();
      if (!dealt) return;
      dialog.close();
      begin(dealt);
    } catch (error) {
      if (dialog.open) problem.textContent = explain(error);
      else toast(explain(error), "error");
    } finally {
      busy = false;
      button.ariaBusy = null;
    }
  }

  /** @param {Source} source @param {() => Promise<State | null>} [start] by default as practice */
  function anywhere(source, start) {
    const session = current();
    const inDoubt = session ? session.connection?.link !== "online" : isKept();
    const { variant, seed, steps } = source;
    return orOffline(start ?? (() => practise({ variant, seed, steps })), source, inDoubt);
  }

  function dealChosen() {
    const address = new URLSearchParams(current() ? "" : location.search);
    if (address.has("variant")) remember();
    if (address.has("seed")) return anywhere(sourceOf(chosen().name, address.get("seed")));
    const classic = () => dealClassic(chosen().name, current()?.view);
    return anywhere(sourceOf(chosen().name), chosen().is_ranked ? classic : undefined);
  }

  /** @param {string} kind @param {ServerSession | OfflineSession} session */
  function dealAgain(kind, session) {
    const game = session.view;
    const source = sourceOf(game.variant, game.seed);
    if ("steps" in session && game.offline) {
      if (kind === "restart") return dealOffline(source);
      const onward = { ...sourceOf("relaxed", game.seed), steps: session.steps };
      return anywhere(kind === "retry" ? source : onward);
    }
    const start = () => AGAIN[kind](game);
    return kind === "retry" && game.seed ? anywhere(source, start) : start();
  }

  document.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("[data-deal]");
    if (!(button instanceof HTMLElement)) return;
    const { deal: kind = "", difficulty } = button.dataset;
    const session = current();
    if (kind === "new") deal(button, dealChosen);
    else if (kind === "offline") deal(button, () => dealOffline(sourceOf(chosen().name)));
    else if (kind === "winnable")
      deal(button, () => practise({ variant: chosen().name, difficulty: Number(difficulty) }));
    else if (session) deal(button, () => dealAgain(kind, session));
  });

  dialog.addEventListener("close", () => problem.replaceChildren());

  const form = find("form.seed", dialog);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const seed = find("input", form, HTMLInputElement).value.trim() || undefined;
    deal(find("button", form), () => anywhere(sourceOf(chosen().name, seed)));
  });
}
