// A game that the server holds, kept in step through lost links, reloads, other tabs and sleep.
/** @import {Action, Connection, Rejection, Session, State, Told} from "../types.js" */
import { Clock } from "../clock.js";
import { reportDrop } from "../dropped.js";
import * as outbox from "../outbox.js";
import { connect } from "../socket.js";
import { Store } from "../store.js";
import { offline } from "./offline.js";

const RETRY_MS = 1000;
const WATCH_MS = 1000;

/** @type {Set<ServerSession>} */
const sessions = new Set();

/** @implements {Session} */
export class ServerSession {
  #clock = new Clock();
  /** @type {Connection["link"]} */
  #link = "connecting";
  #watching = 0;
  /** How the wait for a hint stands, if it is a long one. */
  #progress = "";
  /** Whether the unsent moves would outlast this page. */
  #stored = true;
  #store;
  #first;
  #socket;
  /** @type {(refusal?: string) => void} */
  #onChange = () => {};
  #retry = 0;
  #takeOver = 0;
  #watch;
  #closed = new AbortController();

  /** Whether this page has a session of a game. @param {string} id */
  static isOpen(id) {
    return [...sessions].some((session) => session.#first.id === id);
  }

  /** @param {State} state @param {number} [limitMs] how long the game may last */
  constructor(state, limitMs) {
    this.#first = state;
    this.limitMs = limitMs;
    const unsent = this.#unsent();
    this.#store = new Store(unsent?.confirmed ?? state, unsent?.pending, reportDrop);
    this.#clock.set(state);
    this.#receive(state);
    if (unsent) this.#save();
    this.#socket = connect(`/ws/games/${state.id}/?audience&waiting`, {
      onMessage: (message) => this.#hear(message),
      onLink: (link, reason) => {
        // The link counts as up only once its first state has shown what arrived.
        if (link !== "online") this.#link = link;
        else if (this.#link === "online") this.#link = "connecting";
        this.#store.resend();
        this.#onChange(link === "refused" ? reason || "This game cannot be reached." : "");
      },
    });
    this.#watch = watchForSleep(() => this.#link === "online" && this.#reconnect());
    outbox.onChange((id) => id === this.#first.id && this.#outboxChanged(), this.#closed.signal);
    sessions.add(this);
  }

  /** The game as the player sees it: with the moves not yet confirmed, and over once time is up.
   * @returns {State} */
  get view() {
    const { view } = this.#store;
    return this.#isOutOfTime ? { ...view, status: "timed_out" } : view;
  }

  get confirmed() {
    return this.#store.confirmed;
  }

  get pending() {
    return this.#store.pending;
  }

  get elapsed() {
    return this.#clock.elapsed;
  }

  /** @returns {Connection} */
  get connection() {
    const isOffline = this.#link === "offline";
    return {
      link: this.#link,
      watching: this.#watching,
      notice: isOffline ? offline(this.pending, this.view, this.#stored) : this.#progress,
      isSignedOut: this.#first.yours && !this.confirmed.yours,
    };
  }

  get #isOutOfTime() {
    return this.confirmed.status === "playing" && this.elapsed >= (this.limitMs ?? Infinity);
  }

  /** @param {(refusal?: string) => void} onChange */
  listen(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Action} action */
  act(action) {
    this.#store.add(action);
    const unsent = this.#unsent();
    if (unsent) this.#store.overrule(unsent);
    this.#save();
    this.#flush();
    this.#onChange();
  }

  /** What is still unsent stays in the outbox. Saving it once more calls the courier. */
  close() {
    if (this.pending.length) {
      this.#merge();
      this.#save();
    }
    sessions.delete(this);
    this.#closed.abort();
    this.#socket.close();
    clearTimeout(this.#retry);
    clearTimeout(this.#takeOver);
    clearInterval(this.#watch);
  }

  /** With the link up, another tab's moves come from the server, unless that tab cannot send them. */
  #outboxChanged() {
    clearTimeout(this.#takeOver);
    if (this.#link !== "online") {
      this.#merge();
      return this.#onChange();
    }
    this.#takeOver = setTimeout(() => {
      this.#merge();
      if (!this.pending.length && outbox.read(this.#first.id)) this.#save();
      this.#flush();
      this.#onChange();
    }, outbox.TAKE_OVER_MS);
  }

  #reconnect() {
    this.#link = "connecting";
    this.#socket.reconnect();
  }

  /** After a sign-in elsewhere this socket speaks for nobody. Ask again once the cookie is in. */
  #reintroduce() {
    this.#link = "connecting";
    this.#later(() => this.#reconnect());
  }

  /** @param {() => void} retry */
  #later(retry) {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(retry, RETRY_MS);
  }

  /** @param {Told} message */
  #hear(message) {
    const wasYours = this.confirmed.yours;
    // An idle tab leaves the outbox to the tab that is being played in.
    const involved = this.#link !== "online" || this.pending.length > 0;
    if (involved) this.#merge();
    if (message.type === "audience") this.#watching = message.watching;
    else if (message.type === "waiting") this.#progress = message.message;
    else if (message.type === "rejected") this.#rejected(message);
    else if (message.type === "state") {
      if (wasYours && !message.yours && this.#link === "online") return this.#reintroduce();
      this.#link = "online";
      this.#receive(message);
      if (!wasYours) this.#merge();
    }
    if (!this.pending.some(({ type }) => type === "hint")) this.#progress = "";
    if (involved) this.#save();
    this.#flush();
    this.#onChange();
  }

  /** @param {State} state */
  #receive(state) {
    if (this.#store.receive(state)) this.#clock.set(state);
  }

  /** @param {Rejection} rejection */
  #rejected(rejection) {
    if (rejection.reason === "not_found") return this.#store.drop("deleted");
    if (this.#link !== "online") return;
    if (rejection.reason === "not_yours") return this.#reintroduce();
    if (rejection.state) this.#receive(rejection.state);
    const fate = this.#store.reject(rejection);
    if (fate === "dropped") this.#onChange(rejection.message);
    else if (fate === "retry") {
      this.#later(() => {
        this.#store.resend();
        this.#flush();
      });
    }
  }

  /** An earlier release may have left it there, without the fields that states have gained since. */
  #unsent() {
    const unsent = outbox.read(this.#first.id);
    return unsent && { ...unsent, confirmed: { ...this.#first, hint: null, ...unsent.confirmed } };
  }

  /** A save without this would wipe what another tab has added. */
  #merge() {
    const unsent = this.#unsent();
    if (unsent) this.#store.merge(unsent);
  }

  #save() {
    if (this.confirmed.yours) this.#stored = outbox.write(this.#store);
  }

  #flush() {
    if (this.#link !== "online" || !this.confirmed.yours) return;
    for (const message of this.#store.takeOutgoing()) this.#socket.send(message);
  }
}

/** A sleeping device stops its steady clock, so a jump of the date calls for a fresh state.
 * @param {() => void} woke */
function watchForSleep(woke) {
  let last = Date.now();
  return setInterval(() => {
    if (document.hidden) return;
    if (Math.abs(Date.now() - last) > 4 * WATCH_MS) woke();
    last = Date.now();
  }, WATCH_MS);
}
