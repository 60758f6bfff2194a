// The server's game clock, carried forward between states. The device's date plays no part.
/** @import {State} from "./types.js" */

/** A reading this much behind is only a slow answer, and the time shown should not step back. */
const SLOW_ANSWER_MS = 900;

export class Clock {
  #elapsed = 0;
  #readAt = 0;
  #running = false;
  #now;

  /** @param {() => number} [now] a steady source of milliseconds */
  constructor(now = () => performance.now()) {
    this.#now = now;
  }

  /** @param {Pick<State, "elapsed_ms" | "status" | "paused">} state */
  set({ elapsed_ms, status, paused }) {
    const running = status === "playing" && !paused;
    const behind = this.elapsed - elapsed_ms;
    if (running && this.#running && behind > 0 && behind < SLOW_ANSWER_MS) return;
    this.#elapsed = elapsed_ms;
    this.#readAt = this.#now();
    this.#running = running;
  }

  get elapsed() {
    return this.#elapsed + (this.#running ? this.#now() - this.#readAt : 0);
  }
}
