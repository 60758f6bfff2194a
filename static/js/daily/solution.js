// Stepping through the solver's win of a daily that has opened.
import { BoardView } from "../board.js";
import { label, spellOut } from "../cards.js";
import { embedded, find } from "../dom.js";
import { Timeline } from "../timeline.js";

const root = find(".solution");
const { frames, lastStep } = new Timeline(embedded("solution"));
const board = new BoardView(find(".turns", root), { label: "The solver’s board" });
const slider = find("input", root, HTMLInputElement);

/** @param {number} step */
function show(step) {
  slider.valueAsNumber = step; // The slider keeps it within the line.
  const made = slider.valueAsNumber;
  const { card, to } = frames[made + 1]?.action ?? {};
  board.show(frames[made].board, board.layout ? "move" : "none");
  board.suggest(card ? { card, to: to ?? 0 } : null);
  const words = card ? `Move ${made + 1} of ${lastStep}: ${label(card)}` : "Won";
  find("output", root).textContent = words;
  slider.ariaValueText = spellOut(words);
}

find(".back", root).onclick = () => show(slider.valueAsNumber - 1);
find(".next", root).onclick = () => show(slider.valueAsNumber + 1);
slider.oninput = () => show(slider.valueAsNumber);
show(0);
