// The server's games as they last stood in this browser, one of each mode, to reopen offline. No DOM.
/** @import {State} from "../types.js" */
import { keysWith, load, save } from "../storage.js";

const PREFIX = "in-hand:";

/** Or forget it, if it cannot be played on. @param {State} state @param {number} elapsed by its clock */
export function keepInHand(state, elapsed) {
  const key = PREFIX + state.mode;
  if (state.yours && state.status === "playing" && !state.has_deadline)
    save(key, { state: { ...state, elapsed_ms: elapsed }, at: Date.now() });
  else if (load(key)?.state.id === state.id) save(key, null);
}

/** The latest first. The server's clock has run on meanwhile. @returns {State[]} */
export function keptInHand() {
  const kept = keysWith(PREFIX).map(load);
  return kept
    .sort((a, b) => b.at - a.at)
    .map(({ state, at }) => {
      const since = state.paused ? 0 : Math.max(0, Date.now() - at);
      return { ...state, elapsed_ms: state.elapsed_ms + since };
    });
}

/** @param {(state: State) => boolean} [isSpared] */
export function forgetGamesInHand(isSpared = () => false) {
  for (const key of keysWith(PREFIX)) if (!isSpared(load(key).state)) save(key, null);
}
