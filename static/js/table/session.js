// Keeps one game in step with the server, through lost links, reloads and sleep.
/** @import {Action, Rejection, State} from "../types.js" */
/** @import {Link} from "../socket.js" */
import { Clock } from "../clock.js";
import { connect } from "../socket.js";
import { load, save } from "../storage.js";
import { Store } from "../store.js";

const RETRY_MS = 1000;
const WATCH_MS = 1000;

export class Session {
  clock = new Clock();
  /** @type {Link | "connecting"} */
  link = "connecting";
  watching = 0;
  #key;
  #socket;
  #listener;
  #retry = 0;
  #watch;

  /** @param {State} state @param {{onChange: () => void, onRefusal: (why: string) => void}} listener */
  constructor(state, listener) {
    this.#listener = listener;
    this.#key = `unsent:${state.id}`;
    const saved = load(this.#key);
    this.store = new Store(saved?.confirmed ?? state, saved?.pending);
    this.clock.set(state);
    this.#receive(state);
    this.#socket = connect(`/ws/games/${state.id}/?audience`, {
      onMessage: (message) => this.#hear(message),
      onLink: (link, reason) => {
        // The link counts as up only once its first state has shown what arrived.
        if (link !== "online") this.link = link;
        else if (this.link === "online") this.link = "connecting";
        this.store.resend();
        listener.onChange();
        if (link === "refused") listener.onRefusal(reason || "This game cannot be reached.");
      },
    });
    this.#watch = watchForSleep(() => this.link === "online" && this.#reconnect());
  }

  /** @param {Action} action */
  act(action) {
    this.store.add(action);
    this.#save();
    this.#flush();
    this.#listener.onChange();
  }

  close() {
    this.#socket.close();
    clearTimeout(this.#retry);
    clearInterval(this.#watch);
  }

  #reconnect() {
    this.link = "connecting";
    this.#socket.reconnect();
  }

  /** After a sign-in elsewhere this socket speaks for nobody. Ask again once the cookie is in. */
  #reintroduce() {
    this.link = "connecting";
    this.#later(() => this.#reconnect());
  }

  /** @param {() => void} retry */
  #later(retry) {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(retry, RETRY_MS);
  }

  /** @param {any} message */
  #hear(message) {
    const wasYours = this.store.confirmed.yours;
    if (message.type === "audience") this.watching = message.watching;
    else if (message.type === "rejected" && this.link === "online") this.#rejected(message);
    else if (message.type === "state") {
      if (wasYours && !message.yours && this.link === "online") return this.#reintroduce();
      this.link = "online";
      this.#receive(message);
    }
    this.#flush();
    this.#listener.onChange();
  }

  /** @param {State} state */
  #receive(state) {
    const waiting = this.store.pending.length;
    if (this.store.receive(state)) this.clock.set(state);
    // An idle tab must not wipe what another tab has yet to send.
    if (waiting) this.#save();
  }

  /** @param {Rejection} rejection */
  #rejected(rejection) {
    if (rejection.reason === "not_yours") return this.#reintroduce();
    if (rejection.state) this.#receive(rejection.state);
    const fate = this.store.reject(rejection);
    if (fate === "dropped") {
      this.#save();
      this.#listener.onRefusal(rejection.message);
    } else if (fate === "retry") {
      this.#later(() => {
        this.store.resend();
        this.#flush();
      });
    }
  }

  #save() {
    const { confirmed, pending } = this.store;
    save(this.#key, pending.length ? { confirmed, pending } : null);
  }

  #flush() {
    if (this.link !== "online" || !this.store.confirmed.yours) return;
    for (const message of this.store.takeOutgoing()) this.#socket.send(message);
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
