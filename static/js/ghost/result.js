// The end of a race against a ghost, in the order that the server gives.
import { element, find } from "../dom.js";
import { formatTenths } from "../format.js";

/** @typedef {{rank: number, score: number, reached_ms: number, moves: number}} Placing */

/** @param {HTMLElement} panel @param {{you: Placing, ghost: Placing}} result */
export function showResult(panel, { you, ghost }) {
  const verdicts = ["You beat the ghost", "A dead heat", "The ghost wins"];
  find("h2", panel).textContent = verdicts[Math.sign(you.rank - ghost.rank) + 1];
  const rows = [row("You", you), row("Ghost", ghost)];
  rows[0].classList.add("you");
  find("tbody", panel).replaceChildren(...(you.rank > ghost.rank ? rows.toReversed() : rows));
}

/** @param {string} name @param {Placing} placing */
function row(name, { score, reached_ms, moves }) {
  const reached = formatTenths(reached_ms);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name),
    ...[score, reached, moves].map((value) => element("td", { class: "number" }, String(value))),
  );
}
