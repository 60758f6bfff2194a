// The deck is drawn here, ranks too, so that it looks the same with any fonts and at any size.
// A card carries both faces, Clear and Traditional, and cards.css shows the one that suits it.
/** @import {Card} from "./types.js" */
import { element } from "./dom.js";
import { traditionalFace } from "./traditional-face.js";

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

/** Fills, in a box of 32 by 32. They are relative, so that one path can repeat them.
 * @type {Record<string, string>} */
const SUITS = {
  C: "m16 .5a7.2 7.2 0 0 1 5.6 11.7 7.2 7.2 0 1 1-4.1 9.8q.5 7 4.5 10h-12q4-3 4.5-10a7.2 7.2 0 1 1-4.1-9.8 7.2 7.2 0 0 1 5.6-11.7",
  D: "m16 0q5.5 9 13 16-7.5 7-13 16-5.5-9-13-16 7.5-7 13-16",
  H: "m16 31c-4-7-15-13-15-21 0-9.5 12-11 15-2 3-9 15-7.5 15 2 0 8-11 14-15 21",
  S: "m16 0c4 7 14 11 14 18.5 0 7.5-9 9-12.6 3.5q.4 7 4.6 10h-12q4.2-3 4.6-10c-3.6 5.5-12.6 4-12.6-3.5 0-7.5 10-11.5 14-18.5",
};

/** What the suit of a court card wears: a feathered cap, a tiara, a crown. @type {Record<string, string>} */
const HEADWEAR = {
  J: "M2 6.5Q11 3 17.5-4 23 0 24.5 6.5zM24.5 2.5Q23-5 30.5-7q1.5 7-6 9.5",
  Q: "M8 6.5 4.5 0q7 3.5 11.5-2.5Q20.5 3.5 27.5 0L24 6.5zM16-7a1.9 1.9 0 1 0 .01 0M3.5-4a1.7 1.7 0 1 0 .01 0m25 0a1.7 1.7 0 1 0 .01 0",
  K: "M6.5 6.5 4-4.5l7 4.5 5-6.5L21 0l7-4.5-2.5 11z",
};

/** @param {Card} card */
export function cardFace(card, className = "card") {
  const face = clearFace(card, className);
  face.append(traditionalFace(card[0], card[1], SUITS[card[1]]));
  return face;
}

/** What a gap wants, in either deck. A bare rank, such as "2", stands for any suit.
 * @param {Card} card */
export const wantedFace = (card) => clearFace(card, "card wanted");

/** @param {Card} card @param {string} className */
function clearFace([rank, suit], className) {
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
