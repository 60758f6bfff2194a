// The puzzles' page: one after another on the one table.
/** @import {Action, Effect, Part} from "../types.js" */
/** @import {Mode, Standing} from "../puzzles/types.js" */

import { explain, post } from "../api.js";
import { ask } from "../dialog.js";
import { embedded, find } from "../dom.js";
import { Desk } from "../puzzles/desk.js";
import { send } from "../puzzles/sending.js";
import { Sitting } from "../puzzles/sitting.js";
import * as words from "../puzzles/words.js";
import { stepOf } from "../rules.js";
import { BrowserSession } from "../sessions/browser.js";
import { sleep } from "../sleep.js";
import { watch } from "../storage.js";
import { Table } from "../table/table.js";
import { shownTag } from "../visitor.js";

/** @type {Part[]} */
const WITHOUT = ["moves", "time", "reshuffle", "hint", "give_up", "questions", "commentary"];
/** A line that misses stays in sight for so long, before the board goes back to its slip. */
const LOOK_MS = 600;
const UNSENT = "Not saved yet: the server cannot be reached. Keep this page open, and it will be.";

const root = find("main");
const { mode, theme, topic, rules } = embedded("wanted");
const table = new Table(find(".table"), { without: WITHOUT, onStep });
const desk = new Desk(root, /** @type {Mode} */ (mode));
/** @type {Sitting | null} */
let sitting = null;
/** The page, and its place in the browser's history, can outlast a sign-out. */
const owner = shownTag();
const isOwners = () => shownTag() === owner;

async function fetchNext() {
  find("#next").ariaBusy = "true";
  try {
    const answer = await post("/api/puzzles/next", { mode, theme, resume: true });
    if (!answer.id) return showNoneDue(answer);
    sitting = new Sitting(answer);
    lay(sitting, "redeal");
  } catch (error) {
    if (sitting) table.say(explain(error));
    else clear("No puzzle could be fetched", explain(error));
  } finally {
    find("#next").ariaBusy = "false";
  }
}

/** @param {string} headline @param {string} why */
function clear(headline, why) {
  sitting = null;
  history.replaceState(null, "");
  table.clear(rules);
  table.say(why);
  desk.clear(headline, !!why);
}

/** @param {{resting: number, you: Standing}} answer */
function showNoneDue({ resting, you }) {
  clear("Your own mistakes", "");
  find("#none-due p").textContent = words.noneDue(resting);
  find("#none-due").hidden = false;
  desk.showStanding(you);
}

/** @param {Sitting} now @param {Effect} [effect] */
function lay(now, effect = "move") {
  const { board, goal } = now.puzzle;
  const options = { steps: now.made, title: topic ?? words.caption(now, mode), endless: true };
  table.sit(new BrowserSession({ board }, options), { effect });
  table.dashboard.write("goal", goal);
  show(now);
}

/** @param {Sitting} now */
function show(now) {
  history.replaceState({ ...now.kept, owner }, "");
  desk.show(now);
  table.say(words.remark(now, mode, table.board.turned), now.drawn);
  if (now.phase === "sending") submit(now);
}

/** @param {Action} action */
function onStep(action) {
  if (!sitting) return;
  sitting.step(stepOf(action));
  show(sitting);
}

/** @param {Sitting} now */
async function submit(now) {
  table.locked = true;
  const look = sleep(now.made.length < now.puzzle.moves || now.hasReachedGoal ? 0 : LOOK_MS);
  try {
    const judgement = await send(now.puzzle.id, now.made, () => table.say(UNSENT), isOwners);
    await look;
    if (!judgement) return;
    if (now !== sitting) return; // A practice try, which the next puzzle has overtaken.
    now.take(judgement);
    lay(now);
  } catch (error) {
    clear("That try was not saved", explain(error));
  }
}

/** @param {Sitting} now */
async function seeSolution(now) {
  const [move] = now.phase === "shown" ? now.drawn : [];
  if (move) return table.act({ type: "move", ...move });
  if (now.judgement) {
    now.showSolution();
    return lay(now);
  }
  const question = { title: "See the solution?", yes: "Yes, show me", no: "Keep trying" };
  if (now.counts && !(await ask({ ...question, text: words.costOfGivingUp(mode) }))) return;
  now.giveUp();
  show(now);
}

/** @param {string} id @param {() => unknown} action */
function onPress(id, action) {
  const button = find(`#${id}`);
  button.onclick = () => button.ariaDisabled !== "true" && button.ariaBusy !== "true" && action();
}

onPress("solution", () => sitting && seeSolution(sitting));
onPress("restart", () => {
  sitting?.restart();
  if (sitting) lay(sitting);
});
onPress("next", () => {
  const hasHadTodays = mode === "daily" && sitting && sitting.you.daily !== null;
  return hasHadTodays ? location.assign("/puzzles/") : fetchNext();
});

watch("visitor", () => isOwners() || location.reload());

if (history.state?.puzzle && history.state.owner === owner) {
  sitting = Sitting.from(history.state);
  lay(sitting, "none");
} else {
  table.clear(rules);
  fetchNext();
}
