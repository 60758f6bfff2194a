// All that surrounds the board: counters, buttons, signs and the message line.
/** @import {Connection, Frame, Game, HintKind, Part, Rules, Session} from "../types.js" */
import { spellOut } from "../cards.js";
import { find, findAll, write } from "../dom.js";
import { formatTime } from "../format.js";
import { winningScore } from "../rules.js";
import { gameName, outOfMoves } from "./words.js";

const LINKS = {
  connecting: "Connecting",
  online: "Connected",
  offline: "Offline",
  refused: "Cut off",
};

/** Stands for a counter of a game that is hidden. */
export const UNKNOWN = "–";

/** Why no cards are shown. @type {Record<string, string[]>} */
const COVERS = {
  hidden: ["Private game", "Its player keeps games in hand private."],
  sealed: ["Not shown yet", "Others may still play this deal. The game shows once they cannot."],
  paused: ["Paused", "The clock is stopped."],
  secret: ["Face down", "Only its player sees these cards until the deal opens."],
};

export class Dashboard {
  #root;
  /** The latest step in words. What the page says of that step is spoken after it. */
  #news = "";

  /** @param {HTMLElement} root @param {Part[]} without */
  constructor(root, without) {
    this.#root = root;
    this.without = without;
  }

  /** Fit the table to a variant, and to what its page does without. @param {Rules} rules */
  measure({ columns }) {
    this.#root.style.setProperty("--columns", String(columns));
    this.write("goal", winningScore(columns));
    for (const part of findAll("[data-optional]", this.#root))
      part.hidden = this.#lacks(part.dataset.optional);
  }

  /** The table with no game on it. @param {Rules} rules */
  clear(rules) {
    this.measure(rules);
    this.count({ score: 0, moves: 0, reshuffles_left: rules.reshuffles });
    this.write("time", formatTime(0));
    this.write("message", "");
    this.write("other-hint", "").hidden = true;
    for (const button of findAll("[data-act]", this.#root)) {
      button.hidden ||= button.dataset.act === "finish" || this.#lacks(button.dataset.act);
      button.ariaDisabled = "true";
    }
    this.#listKeys();
  }

  /** Set the text of a `data-shows` element. @param {string} name @param {string | number} value */
  write(name, value) {
    const field = find(`[data-shows="${name}"]`, this.#root);
    write(field, String(value));
    return field;
  }

  /** @param {Pick<Game | Frame, "score" | "moves" | "reshuffles_left">} counters */
  count(counters) {
    const blank = { score: UNKNOWN, moves: UNKNOWN, reshuffles_left: UNKNOWN };
    const hidden = "hidden" in counters && counters.hidden;
    const { score, moves, reshuffles_left } = hidden ? blank : counters;
    this.write("score", score);
    this.write("moves", moves);
    this.write("reshuffles", reshuffles_left);
    find(".count", this.#root).dataset.count = String(reshuffles_left);
  }

  /** Only a screen reader is told the news, before the text, and what is drawn, after it.
   * @param {string} text @param {string} news @param {string} [drawn] */
  say(text, news, drawn = "") {
    const line = find('[data-shows="message"]', this.#root);
    const fresh = line.textContent !== text;
    this.write("message", text);
    this.#news = news || this.#news;
    if (news || (fresh && text))
      this.write("spoken", spellOut(`${this.#news} ${text} ${drawn}`.trim()));
    if (news) queueMicrotask(() => this.#forgetNews());
  }

  /** @param {Connection["link"]} [link] none, for a game that needs none */
  showLink(link) {
    this.#root.dataset.link = link ?? "none";
    this.write("link", link ? LINKS[link] : "").hidden = !link;
  }

  /** @param {Session} session @param {HintKind} [advice] the kind of hint that shows */
  show({ view: game, confirmed, pending, connection }, advice, canFinish = false) {
    const { yours, paused, rules } = game;
    const { status, version } = confirmed;
    const playing = status === "playing";
    const watching = connection?.watching;
    Object.assign(this.#root.dataset, { status, version, unsent: pending.length });
    this.write("name", gameName(game));
    this.showLink(connection?.link);
    this.write("watching", `${watching} watching`).hidden = !watching || !playing;

    const hiding = game.sealed ? "sealed" : "hidden";
    const [title, why] = COVERS[game.hidden ? hiding : paused ? "paused" : "secret"];
    const cover = find(".cover", this.#root);
    const turnedOver = cover.hidden !== !!game.board;
    cover.hidden = !!game.board;
    this.write("cover", title);
    this.write("cover-why", why);

    this.write("other-hint", advice === "win" ? "Back to ideas" : "Show me a win");
    const stalled = outOfMoves(game) || game.hint?.type === "reshuffle";
    /** Whether each button shows, and whether it works. @type {Record<string, boolean[]>} */
    const buttons = {
      undo: [true, !paused && game.can_undo],
      reshuffle: [rules.reshuffles > 0 && !canFinish, !paused && game.reshuffles_left > 0],
      finish: [canFinish, true],
      hint: [game.has_hints, !paused && game.hints_allowed],
      other_hint: [!!advice, true],
      give_up: [true, true],
      pause: [game.can_pause && !paused, true],
      resume: [paused, true],
    };
    for (const button of findAll("[data-act]", this.#root)) {
      const name = button.dataset.act ?? "";
      const [shown, works] = buttons[name];
      button.hidden = !(yours && playing && shown) || this.#lacks(name);
      button.ariaDisabled = String(!works || game.status !== "playing");
      button.ariaBusy = String(name !== "undo" && pending.some(({ type }) => type === name));
      button.classList.toggle("urgent", name === "finish" || (name === "reshuffle" && stalled));
    }
    this.#listKeys();
    // A pause takes away the board and its own button, and resuming takes away the cover.
    if (turnedOver && yours && document.hasFocus()) {
      find(paused ? '[data-act="resume"]' : '.cell[tabindex="0"]', this.#root).focus();
    }
  }

  /** @param {string} [name] */
  #lacks(name) {
    return this.without.some((part) => part === name);
  }

  #forgetNews() {
    this.#news = "";
  }

  /** The list of keys names only those that have a button. */
  #listKeys() {
    const keys = findAll("[aria-keyshortcuts]:not([hidden])", this.#root).flatMap((button) =>
      button.ariaKeyShortcuts?.split(" "),
    );
    for (const entry of findAll("#keys [data-key]"))
      entry.hidden = !keys.includes(entry.dataset.key);
  }
}
