// What a finished game offers: its result, its replay, its seed and the ways on.
/** @import {Table} from "../table/table.js" */
/** @import {State} from "../types.js" */
import { explain, get } from "../api.js";
import { find, findAll } from "../dom.js";
import { load } from "../storage.js";
import { toast } from "../toast.js";
import { startReplay } from "./replay.js";
import { fillResult } from "./result.js";

/** The board has its moment before the panel covers it. */
const FLOURISH_MS = { won: 1200, stuck: 600, gave_up: 0, timed_out: 0, playing: 0 };

export class Aftermath {
  #root;
  #table;
  #state;
  #panel;
  #bar;
  /** @type {Promise<ReturnType<typeof startReplay> | undefined> | undefined} */
  #replay;
  #closed = new AbortController();

  /** @param {HTMLElement} root @param {Table} table @param {State} state @param {boolean} justEnded */
  constructor(root, table, state, justEnded) {
    const { signal } = this.#closed;
    this.#root = root;
    this.#table = table;
    this.#state = state;
    this.#panel = find(".result", root);
    this.#bar = find(".replay", root);
    this.update(state);

    root.addEventListener("click", (event) => this.#clicked(event), { signal });
    this.#panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.#dismiss(), {
      signal,
    });
    if (location.hash === "#replay" && !justEnded) this.#watch();
    else if (!state.yours) this.#loadReplay();
    else
      setTimeout(
        () => signal.aborted || this.#showResult(),
        justEnded ? FLOURISH_MS[state.status] : 0,
      );
  }

  /** A finished game's deal may yet open, and its rank change. @param {State} state */
  update(state) {
    this.#state = state;
    const { id, seed, commitment, day, event_url } = state;
    const review = state.can_review && `/games/${id}/review/`;
    // After a loss the review leads, and Retry steps aside.
    const ending = state.status !== "won" && state.moves > 0 ? "loss" : "other";
    /** Whether each thing is on offer, or where it leads. @type {Record<string, string | boolean>} */
    const offers = {
      result: state.yours,
      retry: state.can_retry,
      keep_going: state.can_keep_going,
      replay: state.can_replay,
      review,
      analysis: seed !== null,
      wait: seed === null,
      ghost: seed !== null && state.can_replay && state.moves > 0 && `/ghosts/${id}/`,
      event: event_url ?? false,
      lessons: state.yours && load("first-game") === id,
    };
    for (const control of findAll("[data-offers]", this.#root)) {
      const offer = offers[control.dataset.offers ?? ""];
      control.hidden = !offer || (control.dataset.after ?? ending) !== ending;
      if (typeof offer === "string") control.setAttribute("href", offer);
    }
    const ways = findAll('.onward .button:not([data-deal="retry"])', this.#panel);
    const first = ways.find(({ hidden }) => !hidden);
    for (const way of ways) way.classList.toggle("primary", way === first);
    find('[data-offers="event"]', this.#panel).textContent = day ? "The day’s results" : "The race";
    const what = review ? "The best lines come" : "The review comes";
    find('[data-offers="wait"]', this.#panel).textContent = day
      ? `${what} at 01:00 UTC, once this daily is over for everyone.`
      : `${what} once the race is over for everyone.`;
    find(".share", this.#panel).dataset.copy = `${location.origin}/games/${id}/`;
    for (const [name, value] of Object.entries({ seed, commitment })) {
      const button = find(`.proof .${name}`, this.#bar);
      find("code", button).textContent = value ?? "secret until the deal opens";
      button.dataset.copy = value ?? "";
    }
    if (state.yours) fillResult(this.#panel, state);
  }

  close() {
    this.#closed.abort();
    for (const part of [this.#panel, this.#bar, ...findAll("[data-offers]", this.#root)])
      part.hidden = true;
  }

  /** @param {MouseEvent} event */
  #clicked({ target }) {
    const within = (/** @type {string} */ selector) =>
      /** @type {Element} */ (target).closest(selector);
    if (within('[data-offers="result"]')) this.#showResult();
    else if (within('[data-offers="replay"]')) this.#watch();
    else if (within(".result .close")) this.#dismiss();
  }

  #showResult() {
    this.#replay?.then((replay) => replay?.seek(replay.last));
    this.#panel.hidden = false;
    this.#panel.focus();
  }

  #dismiss() {
    this.#panel.hidden = true;
    find('[data-offers="result"]', this.#root).focus();
    this.#loadReplay();
  }

  async #watch() {
    this.#panel.hidden = true;
    const replay = await this.#loadReplay();
    replay?.seek(0);
    replay?.play();
    find(".toggle", this.#bar).focus();
  }

  #loadReplay() {
    if (this.#state.can_replay) this.#replay ??= this.#fetchReplay();
    return this.#replay;
  }

  async #fetchReplay() {
    try {
      const replay = await get(`/api/games/${this.#state.id}/replay`);
      if (this.#closed.signal.aborted) return;
      this.#bar.hidden = false;
      return startReplay(this.#bar, this.#table, this.#state.id, replay, this.#closed.signal);
    } catch (error) {
      this.#replay = undefined;
      toast(explain(error), "error");
    }
  }
}
