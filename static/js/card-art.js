// The deck is drawn here, ranks too, so that it looks the same with any fonts and at any size.
/** @import {Card} from "./types.js" */
import { element } from "./dom.js";

/** Strokes, in a box of 24 by 32. @type {Record<string, string>} */
const RANKS = {
  A: "M2 29 12 3l10 26M5.5 21.5h13",
  2: "M4.5 9.5C5 1 19.5 .5 19.5 10c0 7-12 11-15 19H20",
  3: "M5 3h14l-8 10.5c11.5-.5 12 15.5.5 15.5q-5 0-7.5-4",
  4: "M16.5 29V3L2.5 22h19",
  5: "M18.5 3H7L5.5 15C11 10.5 20 13 20 21c0 9-12 10.5-16 4",
  6: "M15 3C10 8 4 14 4 21a8 8 0 0 0 16 0 8 8 0 0 0-15-4",
  7: "M4 3h16L9 29",
  8: "M12 14.5a6.5 5.8 0 1 1 .01 0 8 7.3 0 1 1-.02 0",
  9: "M9 29c5-5 11-11 11-18a8 8 0 0 0-16 0 8 8 0 0 0 15 4",
  T: "M-2.5 6.5 2 3v26m8.5-13c0-17.3 15-17.3 15 0s-15 17.3-15 0",
  J: "M9 3h9v18.5c0 9.5-13 10-14 1",
  Q: "M1.5 16c0-17.3 21-17.3 21 0s-21 17.3-21 0m11.5 5 9.5 9.5",
  K: "M4.5 3v26M19.5 3 5 19m6-5.5L20.5 29",
};

/** Fills, in a box of 32 by 32. @type {Record<string, string>} */
const SUITS = {
  C: "M16 .5a7.2 7.2 0 0 1 5.6 11.7A7.2 7.2 0 1 1 17.5 22q.5 7 4.5 10H10q4-3 4.5-10a7.2 7.2 0 1 1-4.1-9.8A7.2 7.2 0 0 1 16 .5",
  D: "M16 0q5.5 9 13 16-7.5 7-13 16Q10.5 23 3 16q7.5-7 13-16",
  H: "M16 31C12 24 1 18 1 10 1 .5 13-1 16 8c3-9 15-7.5 15 2 0 8-11 14-15 21",
  S: "M16 0c4 7 14 11 14 18.5 0 7.5-9 9-12.6 3.5q.4 7 4.6 10H10q4.2-3 4.6-10C11 27.5 2 26 2 18.5 2 11 12 7 16 0",
};

/** What the suit of a court card wears: a feathered cap, a tiara, a crown. @type {Record<string, string>} */
const HEADWEAR = {
  J: "M2 6.5Q11 3 17.5-4 23 0 24.5 6.5zM24.5 2.5Q23-5 30.5-7q1.5 7-6 9.5",
  Q: "M8 6.5 4.5 0q7 3.5 11.5-2.5Q20.5 3.5 27.5 0L24 6.5zM16-7a1.9 1.9 0 1 0 .01 0M3.5-4a1.7 1.7 0 1 0 .01 0m25 0a1.7 1.7 0 1 0 .01 0",
  K: "M6.5 6.5 4-4.5l7 4.5 5-6.5L21 0l7-4.5-2.5 11z",
};

/** A card's face. A bare rank, such as "2", stands for any suit. @param {Card} card */
export function cardFace([rank, suit], className = "card") {
  const face = element("span", { class: className, "data-suit": suit ?? "" });
  const pip = HEADWEAR[rank]
    ? `<path class="headwear" d="${HEADWEAR[rank]}"/><path transform="translate(3.5 8.5) scale(.78)" d="${SUITS[suit]}"/>`
    : suit
      ? `<path d="${SUITS[suit]}"/>`
      : [..."SHDC"].map((any, n) => quarter(SUITS[any], n)).join("");
  face.innerHTML =
    `<svg class="rank" viewBox="-5 0 34 32" aria-hidden="true"><path d="${RANKS[rank]}"/></svg>` +
    `<svg class="suit" viewBox="0 0 32 32" aria-hidden="true">${pip}</svg>`;
  return face;
}

/** @param {string} path @param {number} n */
function quarter(path, n) {
  return `<path transform="translate(${(n % 2) * 17} ${(n >> 1) * 17}) scale(.47)" d="${path}"/>`;
}
