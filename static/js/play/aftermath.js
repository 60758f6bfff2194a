// What a finished game offers: its result, its replay and the ways on.
/** @import {Table} from "../table/table.js" */
/** @import {Replay, State} from "../types.js" */
/** @import {News} from "./types.js" */

import { explain, get } from "../api.js";
import { addStyles, find, findAll } from "../dom.js";
import { isUntouched } from "../rules.js";
import { sleep } from "../sleep.js";
import { load } from "../storage.js";
import { toast } from "../toast.js";
import { startReplay } from "./replay.js";
import { fillResult } from "./result.js";
import { offerSound } from "./sound-offer.js";

/** A stuck board has its moment before the panel covers it. */
const STUCK_MS = 600;
/** The headline may change with the summary, so the panel waits a little for that. */
const SUMMARY_MS = 700;

const fetchStyles = () => addStyles(import.meta.resolve("../../css/result.css"));
let styling = fetchStyles();

/** They are first asked for in mid-game, when the connection may be down. */
function styled() {
  styling = styling.then((came) => came || fetchStyles());
  return styling;
}

/** @param {State} state */
const hasAdvice = (state) =>
  state.yours && state.can_review && state.status !== "won" && !isUntouched(state);

export class Aftermath {
  #root;
  #table;
  #state;
  #panel;
  #bar;
  /** @type {News} */
  #news = {};
  /** @type {Promise<unknown> | undefined} */
  #debriefed;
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
    const summarised = this.update(state);

    root.addEventListener("click", (event) => this.#clicked(event), { signal });
    this.#panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.#dismiss(), {
      signal,
    });
    if (location.hash === "#replay" && !justEnded) this.#watch();
    else if (!state.yours) this.#loadReplay();
    else this.#announce(summarised, justEnded);
  }

  /** A finished game's deal may yet open, its rank change, and the server learn of an offline one.
   * @param {State} state */
  async update(state) {
    const hasArrived = state.id !== this.#state.id;
    this.#state = state;
    this.#draw();
    if (hasArrived) this.#replay?.then((replay) => replay?.seek(replay.step));
    if (!state.yours || state.offline) return;
    if (hasAdvice(state)) this.#debriefed ??= this.#fetchAdvice();
    const news = await get(`/api/games/${state.id}/summary`).then(
      (summary) => ({ summary, trouble: "" }),
      (error) => ({ trouble: explain(error) }),
    );
    this.#hear(news);
  }

  close() {
    this.#closed.abort();
    this.#showPanel(false);
    const parts = findAll("[data-offers], .result .sound", this.#root);
    for (const part of [this.#bar, ...parts]) part.hidden = true;
  }

  /** Without it there is still the way to the review, which says what is wrong. */
  async #fetchAdvice() {
    const debriefing = await get(`/api/games/${this.#state.id}/moments`).catch(() => null);
    this.#hear({ debriefing });
  }

  /** @param {News} news */
  #hear(news) {
    Object.assign(this.#news, news);
    if (!this.#closed.signal.aborted) this.#draw();
  }

  #draw() {
    const state = this.#state;
    const offers = offersOf(state, this.#news);
    for (const control of findAll("[data-offers]", this.#root)) {
      const offer = offers[control.dataset.offers ?? ""];
      control.hidden = !offer;
      if (typeof offer === "string")
        control.setAttribute(control.matches("a") ? "href" : "data-copy", offer);
    }
    const ways = findAll(".onward .button", this.#panel);
    const first = ways.find(({ hidden }) => !hidden);
    for (const way of ways) way.classList.toggle("primary", way === first);
    if (state.yours) fillResult(this.#panel, state, this.#news);
  }

  /** @param {Promise<void>} summarised @param {boolean} justEnded */
  async #announce(summarised, justEnded) {
    const { status } = this.#state;
    await Promise.all([
      styled(),
      Promise.race([summarised, sleep(SUMMARY_MS)]),
      this.#table.celebrated,
      justEnded && status === "stuck" && sleep(STUCK_MS),
    ]);
    if (this.#closed.signal.aborted) return;
    if (justEnded && status === "won") offerSound(find(".sound", this.#panel));
    this.#showResult();
  }

  /** @param {MouseEvent} event */
  #clicked({ target }) {
    const within = (/** @type {string} */ selector) =>
      /** @type {Element} */ (target).closest(selector);
    if (within('[data-offers="result"]')) this.#showResult();
    else if (within('[data-offers="replay"]')) this.#watch();
    else if (within(".result .close")) this.#dismiss();
  }

  /** @param {boolean} shows */
  #showPanel(shows) {
    this.#panel.hidden = !shows;
    this.#root.classList.toggle("shows-win", shows && this.#state.status === "won");
  }

  #showResult() {
    this.#replay?.then((replay) => replay?.seek(replay.last));
    this.#showPanel(true);
    this.#panel.focus();
  }

  #dismiss() {
    this.#showPanel(false);
    find('[data-offers="result"]', this.#root).focus();
    this.#loadReplay();
  }

  async #watch() {
    this.#showPanel(false);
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
    const { signal } = this.#closed;
    const id = () => this.#state.id;
    try {
      const ownRecording = /** @type {{replay?: Replay}} */ (this.#table.session).replay;
      const replay = ownRecording ?? (await get(`/api/games/${id()}/replay`));
      await styled();
      if (signal.aborted) return;
      this.#bar.hidden = false;
      return startReplay(this.#bar, this.#table, id, replay, signal);
    } catch (error) {
      this.#replay = undefined;
      toast(explain(error), "error");
    }
  }
}

/** Whether each thing is on offer. For a link that is where it leads, and for a button what it copies.
 * @param {State} state @param {News} news @returns {Record<string, string | boolean>} */
function offersOf(state, { summary }) {
  const { id, seed, offline, variant } = state;
  const review = state.can_review && `/games/${id}/review/`;
  const isOpen = !offline && seed !== null;
  const isChallenge = state.ranks_on === "challenge";
  return {
    result: state.yours,
    retry: state.can_retry,
    keep_going: state.can_keep_going,
    replay: state.can_replay,
    review,
    advice: hasAdvice(state),
    plain_review: !hasAdvice(state) && review,
    analysis: isOpen,
    wait: seed === null,
    ghost: isOpen && state.can_replay && state.moves > 0 && `/ghosts/${id}/`,
    event: state.event_url ?? false,
    challenge: !offline && !isChallenge && `/challenges/?variant=${variant}`,
    lessons: state.yours && load("first-game") === id,
    share: summary?.share ?? false,
    link:
      !offline && location.origin + (isChallenge && !isOpen ? state.event_url : `/games/${id}/`),
    fairness: !offline && `/games/${id}/fairness/`,
  };
}
