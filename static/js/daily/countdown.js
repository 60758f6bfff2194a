// Counts down from what the server said. The device's date is only a sign that it has slept.
import { findAll } from "../dom.js";
import { formatTime } from "../format.js";

const TICK_MS = 250;
const ASK_EVERY_MS = 5000;
/** The steady clock may stand still in sleep. The date does not, however wrong it is. */
const SLEEP_MS = 2000;

/** @param {() => void} askAgain replaces the countdown's element with a fresh one */
export function runCountdown(askAgain) {
  /** @type {WeakMap<HTMLElement, number>} */
  const ends = new WeakMap();
  let offset = Date.now() - performance.now();
  let askedAt = -Infinity;

  function tick() {
    const now = performance.now();
    const slept = Math.abs(Date.now() - now - offset) > SLEEP_MS;
    offset = Date.now() - now;
    for (const timer of findAll("[data-countdown]")) {
      const end = slept ? now : (ends.get(timer) ?? now + Number(timer.dataset.countdown));
      ends.set(timer, end);
      if (end > now) {
        timer.textContent = formatTime(end - now);
      } else if (now - askedAt > ASK_EVERY_MS) {
        askedAt = now;
        askAgain();
      }
    }
  }

  tick();
  setInterval(tick, TICK_MS);
}
