import { SUITS, spellOut } from "./cards.js";
import { element } from "./dom.js";

const CARD = /((?:10|[2-9JQK])[♣♦♥♠])/;

/** A text whose cards have their suit's colour, and their full name for a screen reader.
 * @param {string} text */
export function withCards(text) {
  return text.split(CARD).map((part, n) => {
    if (n % 2 === 0) return part;
    const suit = SUITS["♣♦♥♠".indexOf(part.slice(-1))];
    return element("span", { role: "img", "aria-label": spellOut(part), "data-suit": suit }, part);
  });
}

/** Words for a screen reader alone. @param {string} text */
export const unseen = (text) => element("span", { class: "visually-hidden" }, spellOut(text));
