// The playable table, which brings table/table.html to life for one session after another.
/** @import {Action, Card, Effect, Frame, Game, Move, Part, Rules, Session} from "../types.js" */
/** @import {Advice, Coach} from "./coach.js" */
import { BoardView } from "../board.js";
import { withdrawQuestions } from "../dialog.js";
import { find } from "../dom.js";
import { formatTime } from "../format.js";
import { positionOf, reshuffleEffect } from "../rules.js";
import { settings } from "../settings.js";
import { load, save } from "../storage.js";
import { Dashboard, UNKNOWN } from "./dashboard.js";
import { finishingLine } from "./finish.js";
import { createIntents } from "./intents.js";
import { listenToKeys, pressShortcut } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import * as words from "./words.js";

const TICK_MS = 200;
const MOVES_TO_LEARN = 3;
/** The celebration is fetched from here on, so that neither the deal nor the win waits for it. */
const MOVES_UNDER_WAY = 10;

/**
 * @typedef {object} Options
 * @property {Part[]} [without] what the page has no use for
 * @property {(action: Action, before: Game) => void} [onStep] hears each action of the player's
 * @property {() => void} [onConfirmed] hears of each `session.confirmed`, the first included
 * @property {() => void} [onShown] hears each time that the table is drawn
 */

export class Table {
  /** @type {Session | null} */
  session = null;
  /** While this is set, the player can only look. */
  locked = false;
  /** Fetched with a session's first hint, unless the page brings its own. @type {Coach | null} */
  coach = null;
  /** Settles once the latest win has had its celebration. */
  celebrated = Promise.resolve();
  #root;
  #options;
  #intents;
  /** What `session.view`, `.confirmed` and `.pending.length` were when last shown.
   * @type {{view: Game, confirmed: Game | null, unsent: number} | null} */
  #shown = null;
  /** A moment of a recording, shown in place of the game. @type {Frame | null} */
  #moment = null;
  /** Stands until the board changes or the player acts. @type {{text: string, moves?: Move[]} | null} */
  #remark = null;
  #teaching = false;
  /** @type {Promise<typeof import("./celebration.js") | null> | undefined} */
  #celebration;
  /** Is aborted when the game moves on. */
  #position = new AbortController();

  /** @param {HTMLElement} root @param {Options} [options] */
  constructor(root, options = {}) {
    this.#root = root;
    this.#options = options;
    this.board = new BoardView(find(".board", root), { focusable: true });
    this.dashboard = new Dashboard(root, options.without ?? []);
    this.#intents = createIntents(this);
    listenToPointers(this.board, this.#intents);
    listenToKeys(this.board, this.#intents, !root.closest(".table-inline"));
    addEventListener("keydown", (event) => pressShortcut(root, event));
    root.addEventListener("click", ({ target }) => {
      const name = /** @type {Element} */ (target).closest("[data-act]")?.getAttribute("data-act");
      if (name) this.#intents.command(name);
    });
    setInterval(() => this.#tick(), TICK_MS);
  }

  /**
   * Close the session that is on the table, and take this one.
   * @param {Session} session
   * @param {{effect?: Effect, without?: Part[]}} [how] its cards arrive, and what it does without
   */
  sit(session, { effect, without = this.#options.without ?? [] } = {}) {
    const { view, pending } = session;
    this.#standUp();
    this.session = session;
    this.#shown = { view, confirmed: null, unsent: pending.length };
    this.dashboard.without = without;
    this.#teaching =
      view.yours && view.status === "playing" && this.has("commentary") && !load("taught");
    if (this.#teaching) save("taught", true);

    effect ??= view.version === 0 && !pending.length ? "deal" : "none";
    this.dashboard.measure(view.rules);
    if (effect === "deal") this.board.cover(view.rules.columns);
    this.#lay(view, effect);
    session.listen((refusal) => (refusal ? this.say(refusal) : this.#render()));
    this.#render();
  }

  /** Close the session, if any, and lay the cards of a variant face down. @param {Rules} rules */
  clear(rules) {
    this.#standUp();
    this.board.cover(rules.columns);
    this.dashboard.clear(rules);
  }

  /** @param {Part} part */
  has(part) {
    return !this.dashboard.without.includes(part);
  }

  /** Whether the game on the table is the one that shows, and takes input. */
  get isLive() {
    return !this.locked && !this.#moment;
  }

  /** Take an action as the player's. @param {Action} action */
  act(action) {
    if (!this.session) return;
    const before = this.session.view;
    this.session.act(action);
    this.#options.onStep?.(action, before);
  }

  /** Where a card goes next in the moves that are advised, if it is among them. @param {Card} card */
  advisedGap(card) {
    const moves = this.#remark?.moves ?? this.coach?.rest;
    return moves?.find((move) => move.card === card)?.to;
  }

  /** Put words under the board, and draw moves on it. @param {string} text @param {Move[]} [moves] */
  say(text, moves) {
    this.#remark = { text, moves };
    if (this.session) this.#render();
    else this.dashboard.say(text, "");
  }

  /** Show a moment of a recording, or with null the game again.
   * @param {Frame | null} frame @param {Effect} [effect] */
  present(frame, effect) {
    this.#moment = frame;
    if (!frame) return this.#render();
    this.board.show(positionOf(frame.board), effect);
    this.dashboard.count(frame);
    this.#tick();
  }

  /** Give the keyboard to the board. */
  focus() {
    find('.cell[tabindex="0"]', this.board.grid).focus();
  }

  #standUp() {
    this.session?.close();
    this.session = this.#shown = this.#moment = null;
    this.locked = false;
    this.coach = null;
    this.#moveOn();
  }

  /** Take away all that was about the position before. */
  #moveOn() {
    this.#remark = null;
    this.#position.abort();
    this.#position = new AbortController();
    this.#intents.offer.close();
    withdrawQuestions();
  }

  /** @param {Game} game @param {Effect} effect */
  #lay({ board, rules }, effect) {
    if (board) this.board.show(positionOf(board), effect);
    else this.board.cover(rules.columns);
  }

  #render() {
    const [session, shown] = [this.session, this.#shown];
    if (!session || !shown) return;
    const { view: now, confirmed, pending, connection } = session;
    const before = shown.view;
    this.#shown = { view: now, confirmed, unsent: pending.length };

    const moved = String(before.board) !== String(now.board);
    if (moved || before.status !== now.status) this.#moveOn();
    if (moved && before.board && now.board) sound(before, now);
    if ((now.hint && !before.hint) || pending.length > shown.unsent) this.#remark = null;
    if (!this.#moment) {
      const reshuffled = now.reshuffles_left < before.reshuffles_left;
      this.#lay(now, reshuffled ? reshuffleEffect(now.rules) : "move");
      this.dashboard.count(now);
    }
    if (confirmed.hint && !this.coach && confirmed !== shown.confirmed) this.#fetchCoach(session);
    const advice = (!this.#moment && this.coach?.advise(confirmed, now)) || null;
    /** @type {Partial<Advice> | null} */
    const drawing = this.#remark?.moves ? { moves: this.#remark.moves } : advice;
    this.board.aim(drawing?.aim ?? null);
    this.board.draw(drawing?.moves ?? [], drawing?.first);
    const canFinish = this.#canFinish(now);
    this.dashboard.show(session, advice?.kind, canFinish);
    if (this.has("commentary")) this.#seeToWin(before, now);
    const line = connection?.isSignedOut
      ? words.SIGNED_OUT
      : this.#remark?.text || connection?.notice || this.#commentary(now, advice, canFinish);
    this.dashboard.say(line, words.change(before, now), line === advice?.text ? advice.spoken : "");
    this.#tick();
    if (confirmed !== shown.confirmed) {
      queueMicrotask(() => this.session === session && this.#options.onConfirmed?.());
    }
    this.#options.onShown?.();
  }

  /** @param {Session} session */
  async #fetchCoach(session) {
    const loaded = await import("./coach.js").catch(() => null);
    if (session !== this.session) return;
    if (!loaded) return this.say("Reload the page to see the hint.");
    this.coach ??= new loaded.Coach();
    this.#render();
  }

  /** A game that is won keeps the button until the server agrees, so that the bar stays still.
   * @param {Game} game */
  #canFinish({ board, yours }) {
    return yours && !!board && this.has("commentary") && !!finishingLine(board);
  }

  /** @param {Game} before @param {Game} now */
  #seeToWin(before, now) {
    const hasWon = before.status === "playing" && now.status === "won" && !!now.board;
    if (!hasWon && (now.status !== "playing" || now.moves < MOVES_UNDER_WAY)) return;
    this.#celebration ??= import("./celebration.js").catch(() => null);
    if (!hasWon) return;
    const [{ signal }, cheer] = [this.#position, now.yours ? "You won!" : "Won!"];
    this.celebrated = this.#celebration.then((loaded) =>
      loaded?.celebrate(this.#root, this.board, cheer, signal),
    );
  }

  /** @param {Game} game @param {Advice | null} advice @param {boolean} canFinish */
  #commentary(game, advice, canFinish) {
    if (advice && game.yours) return advice.text;
    if (!this.has("commentary")) return "";
    if (canFinish && game.status === "playing") return "Every card can go straight home.";
    const isLearning = this.#teaching && game.moves < MOVES_TO_LEARN;
    const odds = game.unranked === "practice" && !game.version && game.difficulty_meaning;
    return words.situation(game) || (isLearning ? words.rule(game.rules) : odds || "");
  }

  #tick() {
    if (!this.session || !this.#shown) return;
    const { limitMs } = this.session;
    const { hidden, status } = this.#shown.view;
    const elapsed = this.#moment?.at_ms ?? this.session.elapsed;
    const time = formatTime(limitMs ? limitMs - elapsed + 999 : elapsed);
    this.dashboard.write("time", hidden ? UNKNOWN : time);
    if (limitMs && this.session.view.status !== status) this.#render();
  }
}

/** @param {Game} before @param {Game} now */
async function sound(before, now) {
  if (settings.sound) (await import("./sounds.js").catch(() => null))?.playChange(before, now);
}
