// Draws the examples. Before a card, "=" is placed, "!" can move and "?" is a gap that wants it.
// A "/" begins another row.
import { cardFace, wantedFace } from "../card-art.js";
import { element, findAll } from "../dom.js";

/** @type {Record<string, string>} */
const LOOKS = { "=": "placed", "!": "movable" };

/** @param {string} name */
function cell(name) {
  if (name === "--") return element("span", { class: "cell", "data-gap": "dead" });
  if (name === "##") return element("span", { class: "cell back" });
  if (name[0] === "?") return element("span", { class: "cell" }, wantedFace(name.slice(1)));
  const look = LOOKS[name[0]];
  const face = look ? cardFace(name.slice(1), `card ${look}`) : cardFace(name);
  return element("span", { class: "cell" }, face);
}

for (const example of findAll(".example")) {
  for (const row of example.dataset.cards?.split(" / ") ?? [])
    example.append(element("span", { class: "board-row aids" }, ...row.split(" ").map(cell)));
}
