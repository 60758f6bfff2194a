// `/learn/`: the page is the same for everyone, and this ticks off what its reader has done.
import "./rules.js";
import { find, findAll, write } from "../dom.js";
import { offerFirstGame } from "../learn/first-game.js";
import { onProgress, progressOf, refresh } from "../learn/progress.js";
import { watch } from "../storage.js";
import { shownTag } from "../visitor.js";

const tiles = findAll(".course .tile");

function show() {
  const { lessons, won_first_game } = progressOf(shownTag());
  const isDone = (/** @type {HTMLElement} */ { dataset: { lesson } }) =>
    lesson ? lessons.includes(lesson) : won_first_game;
  const done = tiles.filter(isDone);
  // Someone who has begun further on is not sent back to the start.
  const after = tiles.slice(tiles.findLastIndex(isDone) + 1);
  const next = after[0] ?? tiles.find((tile) => !isDone(tile));
  for (const tile of tiles) {
    tile.classList.toggle("done", isDone(tile));
    tile.classList.toggle("next", tile === next);
    find(".tick", tile).hidden = !isDone(tile);
  }
  find("progress", document, HTMLProgressElement).value = done.length;
  write(find("#count"), `${done.length} of ${tiles.length} done`);

  const onward = find("#onward");
  onward.hidden = !next;
  find("#puzzles").hidden = !!next;
  if (!next) return;
  write(onward, done.length ? `Next: ${find("h3", next).textContent}` : "Start the first lesson");
  onward.onclick = () => find("a, button", next).click();
}

offerFirstGame();
onProgress(show);
watch("visitor", show);
addEventListener("pageshow", refresh);
show();
