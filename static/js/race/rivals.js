// Other people's progress: four bars and the counters, never a card. Styled by css/rivals.css.
/** @import {Racer} from "./types.js" */
import { element } from "../dom.js";
import { ENDINGS } from "../table/words.js";
import { icon, nameOf } from "./labels.js";

export class Rivals {
  #list;
  /** What each item of the list shows. @type {string[]} */
  #shown = [];

  /** @param {HTMLElement} root @param {string} [label] */
  constructor(root, label = "Rivals") {
    this.#list = element("ul", { class: "rivals", "aria-label": label });
    root.replaceChildren(this.#list);
  }

  /** @param {Racer[]} racers */
  show(racers) {
    const items = [...this.#list.children];
    const wanted = racers.map((racer) => JSON.stringify(racer));
    for (const [n, racer] of racers.entries()) {
      if (!items[n]) this.#list.append(itemFor(racer));
      else if (wanted[n] !== this.#shown[n]) items[n].replaceWith(itemFor(racer));
    }
    for (const item of items.slice(racers.length)) item.remove();
    this.#shown = wanted;
  }
}

/** @param {Racer} racer */
function itemFor(racer) {
  const { rows, score, moves, reshuffles_left, status, link, you } = racer;
  const lost = link === "lost" && !ENDINGS[status];
  const note = lost ? "Link lost" : ENDINGS[status];
  const unit = (/** @type {string} */ text) => element("span", { class: "unit" }, text);
  return element(
    "li",
    { "data-status": lost ? "lost" : status, class: you ? "you" : "" },
    nameOf(racer),
    element("b", { class: "placed-count" }, String(score), unit(" placed")),
    rowBars(rows),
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
    ...(note ? [element("span", { class: "note" }, note)] : []),
  );
}

/** The twin of partials/row_bars.html. @param {number[]} rows placed cards in each row */
function rowBars(rows) {
  return element(
    "span",
    { class: "row-bars", role: "img", "aria-label": `Placed in each row: ${rows.join(", ")}` },
    ...rows.map((value) => element("progress", { max: 12, value, "aria-hidden": "true" })),
  );
}
