// A closed challenge: its games side by side, and where the viewer's parted from the best other.
/** @import {Entrant} from "../race/replays.js" */
/** @import {Frame} from "../types.js" */
import { label } from "../cards.js";
import { embedded, find, write } from "../dom.js";
import { marked, plural } from "../format.js";
import { startReplays } from "../race/replays.js";
import { parting } from "./parting.js";

/** @type {(Entrant & {you: boolean})[]} */
const entrants = embedded("replayed");
const own = Math.max(
  0,
  entrants.findIndex(({ you }) => you),
);
const pair = [own, own ? 0 : 1];

startReplays(find(".replays"), entrants, (timelines, showSteps) => {
  if (entrants.length < 2) return;
  const [note, button] = [find(".parting"), find(".parting button")];
  const frames = pair.map((n) => timelines[n].frames);
  const steps = parting(frames[0], frames[1]);
  note.hidden = false;
  button.hidden = !steps;
  if (!steps) return write(find("p", note), "The two games never parted.");

  const { moves, score } = frames[0][steps[0]];
  const where = moves ? `after ${plural(moves, "move")}, with ${score} placed` : "at the start";
  const ways = pair.map((n, side) => `${nameOf(n)} ${deed(frames[side][steps[side] + 1])}`);
  write(find("p", note), `The games parted ${where}: ${ways.join(", and ")}.`);
  button.onclick = () => {
    showSteps(new Map(pair.map((n, side) => [n, steps[side]])));
    find(".boards").scrollIntoView({ block: "nearest" });
  };
});

/** @param {number} n */
function nameOf(n) {
  return entrants[n].you ? "you" : marked(entrants[n].player, entrants[n].bot);
}

/** @param {Frame | undefined} next */
function deed(next) {
  const action = next?.action;
  if (action?.type === "move") return `moved the ${label(action.card ?? "")}`;
  if (action?.type === "undo") return "took a move back";
  return action?.type === "reshuffle" ? "reshuffled" : "went no further";
}
