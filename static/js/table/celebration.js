// A win: the cards dance in their rows under a shower of suits, until a touch or a key ends it.
// All of it is transforms and opacity, set once, which a browser plays without the main thread.
/** @import {BoardView} from "../board.js" */
import { addStyles, element, findAll } from "../dom.js";
import { calm, land } from "../motion.js";
import { isSecondHalf } from "../presses.js";

/** The winning card has this long to arrive. */
const ARRIVAL_MS = 180;
const DANCE_MS = 1900;
const SHOW_MS = 2700;
/** With reduced motion nothing moves, and the words and the gold stand for this long. */
const STILL_MS = 1200;
const SPARKS = 44;

const styled = addStyles(import.meta.resolve("../../css/celebration.css"));

/** Settles when it is over, or skipped, or called off.
 * @param {HTMLElement} table @param {BoardView} board @param {string} words @param {AbortSignal} off */
export async function celebrate(table, board, words, off) {
  if (!(await styled) || off.aborted) return;
  const over = new AbortController();
  const { signal } = over;
  const end = () => over.abort();
  off.addEventListener("abort", end, { signal });
  addEventListener("pointerdown", () => isSecondHalf() || end(), { signal, capture: true });
  addEventListener("keydown", ({ repeat }) => repeat || end(), { signal, capture: true });

  /** @type {Animation[]} */
  let dances = [];
  const shower = element("div", { class: "shower", "aria-hidden": "true" });
  const banner = element("p", { class: "banner", "aria-hidden": "true" }, element("b", {}, words));
  table.append(banner, shower);
  table.classList.add("celebrating");

  function begin() {
    const cards = findAll("[data-card]", board.grid);
    cards.forEach(land);
    dances = cards.map((card) => dance(card, board.columns));
    shower.append(...Array.from({ length: SPARKS }, (_, number) => spark(number)));
  }

  const timers = calm.matches
    ? [setTimeout(end, STILL_MS)]
    : [setTimeout(begin, ARRIVAL_MS), setTimeout(end, SHOW_MS)];
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
  timers.forEach(clearTimeout);
  for (const each of dances) each.cancel();
  banner.remove();
  shower.remove();
  table.classList.remove("celebrating");
}

/** Two waves run along the rows: a pirouette, and a leap that is highest at the top card.
 * @param {HTMLElement} card @param {number} columns */
function dance(card, columns) {
  const slot = Number(card.dataset.slot);
  const [row, along] = [Math.floor(slot / columns), (slot % columns) / (columns - 2)];
  const poses = [
    pose(0, { turn: 0, easing: "ease-in" }),
    pose(0.18, { lift: 16, size: 1.12, turn: 180, easing: "ease-out" }),
    pose(0.36),
    pose(0.5),
    pose(0.68, { lift: 22, size: along === 1 ? 1.35 : 1.1, tilt: 18 * (along - 0.5) }),
    pose(0.86, { lift: -4 }),
    pose(1),
  ];
  return card.animate(poses, { duration: DANCE_MS, delay: 420 * along + 60 * row });
}

/** @param {number} offset */
function pose(offset, { lift = 0, size = 1, turn = 360, tilt = 0, easing = "ease-in-out" } = {}) {
  const transform = `translateY(${-lift}%) scale(${size}) rotate(${tilt}deg) rotateY(${turn}deg)`;
  return { offset, easing, transform };
}

/** A suit, thrown up from a lower corner of the window. The stylesheet makes it fly.
 * @param {number} number */
function spark(number) {
  const suit = element("i", {}, "♥♠♦♣"[(number >> 1) % 4]);
  const side = number % 2 ? 1 : -1;
  const throwing = {
    from: `${50 - 50 * side}vw`,
    across: `${side * (10 + 70 * Math.random())}vw`,
    up: `${-55 - 45 * Math.random()}vh`,
    spin: `${side * (180 + 540 * Math.random())}deg`,
    size: 0.7 + 0.7 * Math.random(),
    delay: `${(number / SPARKS) * 550}ms`,
  };
  for (const [name, value] of Object.entries(throwing))
    suit.style.setProperty(`--${name}`, String(value));
  return suit;
}
