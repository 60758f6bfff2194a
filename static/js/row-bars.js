import { element } from "./dom.js";

/** The twin of partials/row_bars.html. @param {number[]} rows placed cards in each row */
export function rowBars(rows) {
  return element(
    "span",
    { class: "row-bars", role: "img", "aria-label": `Placed in each row: ${rows.join(", ")}` },
    ...rows.map((value) => element("progress", { max: 12, value, "aria-hidden": "true" })),
  );
}
