// Getting an attempt to the server, however long the link is down.
/** @import {Judgement} from "./types.js" */

import { ApiError, post } from "../api.js";
import { sleep } from "../sleep.js";

const AGAIN_MS = 3000;
/** The refusals that pass by themselves. */
const PASSING = ["offline", "unavailable", "too_fast", "busy"];

/** Sending it twice is safe: only the first attempt counts, and each answer tells of that.
 * @param {string} id @param {string[]} line @param {() => void} onDelay
 * @param {() => boolean} isWanted @returns {Promise<Judgement | null>} null once it is not */
export async function send(id, line, onDelay, isWanted) {
  while (isWanted()) {
    try {
      return await post(`/api/puzzles/${id}/attempts`, { line });
    } catch (error) {
      if (!(error instanceof ApiError && PASSING.includes(error.reason))) throw error;
      onDelay();
      await sleep(AGAIN_MS);
    }
  }
  return null;
}
