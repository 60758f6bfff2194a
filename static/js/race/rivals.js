// Other people's progress: four bars and the counters, never a card. Styled by css/rivals.css.
/** @import {Rules} from "../types.js" */
/** @import {Racer} from "./types.js" */
import { element, icon } from "../dom.js";
import { nameOf, RACE_ENDINGS, SPARE_SEAT } from "./labels.js";

export class Rivals {
  #list;
  /** What each item of the list shows. @type {string[]} */
  #shown = [];

  /** @param {HTMLElement} root @param {string} [label] */
  constructor(root, label = "Rivals") {
    this.#list = element("ul", { class: "rivals", "aria-label": label });
    root.replaceChildren(this.#list);
  }

  /** @param {Racer[]} racers @param {Rules} rules */
  show(racers, rules) {
    const items = [...this.#list.children];
    const wanted = racers.map((racer) => JSON.stringify(racer));
    for (const [n, racer] of racers.entries()) {
      if (!items[n]) this.#list.append(itemFor(racer, rules));
      else if (wanted[n] !== this.#shown[n]) items[n].replaceWith(itemFor(racer, rules));
    }
    for (const item of items.slice(racers.length)) item.remove();
    this.#shown = wanted;
  }
}

/** @param {Racer} racer @param {Rules} rules */
function itemFor(racer, rules) {
  const { status, link, you, spare, hidden } = racer;
  const lost = link === "lost" && !RACE_ENDINGS[status];
  const note = lost ? "Offline" : RACE_ENDINGS[status] || (spare && SPARE_SEAT);
  return element(
    "li",
    { "data-status": lost ? "lost" : status, class: you ? "you" : "" },
    nameOf(racer),
    ...(hidden
      ? [element("span", { class: "effort" }, "Progress hidden")]
      : progressOf(racer, rules)),
    ...(note ? [element("span", { class: "note" }, note)] : []),
  );
}

/** @param {Racer} racer @param {Rules} rules */
function progressOf({ rows, score, moves, reshuffles_left }, rules) {
  const unit = (/** @type {string} */ text) => element("span", { class: "unit" }, text);
  return [
    element("b", { class: "placed-count" }, String(score), unit(" placed")),
    rowBars(rows, rules.columns - 1),
    element(
      "span",
      { class: "effort" },
      element(
        "span",
        { title: "Moves" },
        icon("move"),
        `${moves}`,
        unit(moves === 1 ? " move" : " moves"),
      ),
      element(
        "span",
        { title: "Reshuffles left" },
        icon("reshuffle"),
        `${reshuffles_left}`,
        element("span", { class: "visually-hidden" }, " reshuffles"),
        unit(" left"),
      ),
    ),
  ];
}

/** The twin of partials/row_bars.html. @param {number[]} rows placed cards in each row
 * @param {number} max those of a full row */
function rowBars(rows, max) {
  return element(
    "span",
    { class: "row-bars", role: "img", "aria-label": `Placed in each row: ${rows.join(", ")}` },
    ...rows.map((value) => element("progress", { max, value, "aria-hidden": "true" })),
  );
}
