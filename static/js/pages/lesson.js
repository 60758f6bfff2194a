// `/learn/<lesson>/`: its exercises, one after another on one table.
/** @import {Charted as Exercise} from "../protocol.js" */
/** @import {Action, Effect, Game} from "../types.js" */
import { withCards } from "../card-text.js";
import { label, spellOut } from "../cards.js";
import { element, embedded, find, findAll } from "../dom.js";
import { placeOf } from "../format.js";
import { Attempt } from "../learn/attempt.js";
import { offerFirstGame } from "../learn/first-game.js";
import { finish } from "../learn/progress.js";
import { Table } from "../table/table.js";
import { shownTag } from "../visitor.js";

/** @type {Exercise[]} */
const exercises = embedded("exercises");
const root = find("[data-lesson]");
const table = new Table(find(".table"), {
  without: ["score", "moves", "time", "signs", "give_up", "questions", "commentary"],
  onStep,
});

/** A reload keeps the place. */
let number = Math.min(history.state?.exercise ?? 0, exercises.length - 1);
let attempt = new Attempt(exercises[number]);

/** @param {Attempt} next @param {Effect} effect */
function sitDown(next, effect) {
  attempt = next;
  table.sit(attempt.session, { effect });
  table.coach = attempt;
  show();
}

/** @param {Action} action @param {Game} before */
function onStep(action, before) {
  attempt.judge(action, before);
  if (attempt.isSolved && number === exercises.length - 1)
    finish(shownTag(), root.dataset.lesson ?? "");
  show();
}

function phase() {
  if (attempt.mistake) return "mistaken";
  if (!attempt.isSolved) return "trying";
  return number < exercises.length - 1 ? "solved" : "finished";
}

function show() {
  const { exercise, mistake } = attempt;
  const now = phase();
  const [heading, words] = {
    trying: [exercise.task, exercise.say],
    mistaken: [mistake?.loss ?? "", mistake?.why ?? ""],
    solved: ["Well done", exercise.praise],
    finished: ["Lesson complete", exercise.praise],
  }[now];
  table.locked = now !== "trying";
  table.say(now === "trying" ? aside() : "");
  showMarks(now);
  find("#task").replaceChildren(...withCards(heading));
  find(".teacher .words").replaceChildren(...withCards(words));
  if (now === root.dataset.phase) return;

  const isFirst = !root.dataset.phase;
  root.dataset.phase = now;
  for (const control of findAll("[data-when]")) control.hidden = control.dataset.when !== now;
  if (isFirst) return;
  find(".teacher [role=status]").textContent = spellOut(`${heading}. ${words}`);
  if (table.locked) find(`.primary[data-when="${now}"]`).focus();
  else table.focus();
}

/** The line under the board. */
function aside() {
  if (attempt.hint?.type === "reshuffle") return "No more can be placed. Press Reshuffle.";
  const isNew = !attempt.session.steps.length;
  return isNew && table.board.turned ? "On this screen, the rows run downward." : "";
}

/** A mark for each exercise of the lesson, and one for each card to place. @param {string} now */
function showMarks(now) {
  const done = number + Number(attempt.isSolved);
  for (const [n, step] of findAll(".steps li").entries()) {
    step.classList.toggle("done", n < done);
    step.ariaCurrent = n === number ? "step" : null;
  }
  const pip = (/** @type {unknown} */ _, /** @type {number} */ n) =>
    element("i", { class: n < attempt.gain ? "done" : "" });
  const length = now === "trying" ? attempt.exercise.place : 0;
  find(".pips").replaceChildren(...Array.from({ length }, pip));
}

find("#show").onclick = () => {
  const { hint, session } = attempt;
  attempt.showMoves();
  if (hint?.type !== "move") return table.say("Press Reshuffle");
  table.say(`Move ${label(hint.card)}`);
  const where = placeOf(hint.to, session.view.rules.columns);
  find(".teacher [role=status]").textContent = `It goes to ${where}.`;
};

find("#again").onclick = () => sitDown(attempt.withoutMistake(), "move");

find("#next").onclick = () => {
  history.replaceState({ exercise: ++number }, "");
  sitDown(new Attempt(exercises[number]), "deal");
};

offerFirstGame();
sitDown(attempt, "deal");
