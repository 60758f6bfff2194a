// Asks the server about the position that the player has come to. No DOM.
/** @import {Mark, Spot} from "./types.js" */

import { ApiError } from "../api.js";
import { sleep } from "../sleep.js";
import { learn } from "./marks.js";

/** So that no pace of stepping reaches the server's limit of two searches a second. */
const APART_MS = 550;
const RETRY_MS = 3000;

const BUSY = "The solver is busy. The marks will follow in a moment.";
/** Troubles that pass by themselves. @type {Record<string, string>} */
const PASSING = {
  offline: "No connection. You can play on, and the marks will follow.",
  unavailable: "The server cannot answer now. You can play on, and the marks will follow.",
  busy: BUSY,
  too_fast: BUSY,
};

export class Analyst {
  /** Why the latest question got no answer, in the player's words, or "". */
  trouble = "";
  /** @type {Spot | null} */
  #wanted = null;
  #isAtWork = false;
  #ask;
  #onNews;

  /** @param {(spot: Spot) => Promise<Mark[]>} ask @param {() => void} onNews */
  constructor(ask, onNews) {
    this.#ask = ask;
    this.#onNews = onNews;
  }

  /** One question is under way at a time. Positions that are passed meanwhile are left out.
   * @param {Spot | null} spot */
  async want(spot) {
    this.#wanted = spot;
    if (this.#isAtWork) return;
    this.#isAtWork = true;
    while (this.#wanted && !this.#wanted.isAnalysed) {
      const rest = sleep(APART_MS);
      await this.#analyse(this.#wanted);
      await rest;
    }
    this.#isAtWork = false;
  }

  /** The answer goes to the position that was asked about, wherever the player is by then.
   * @param {Spot} spot */
  async #analyse(spot) {
    try {
      learn(spot, await this.#ask(spot));
      this.trouble = "";
      this.#onNews();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble = PASSING[error.reason] ?? error.message;
      this.#onNews();
      if (error.reason in PASSING) await sleep(RETRY_MS);
      else if (this.#wanted === spot) this.#wanted = null;
    }
  }
}
