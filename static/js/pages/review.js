// The review's board: choose a line, step through it, and play on from any step.
/** @import {Line} from "../review/lines.js" */
import { explain } from "../api.js";
import { BoardView } from "../board.js";
import { embedded, find, findAll } from "../dom.js";
import { boardsOf, caption, describe, moveOf } from "../review/lines.js";
import { practise } from "../review/practice.js";
import { outcome } from "../rules.js";
import { toast } from "../toast.js";

/** @typedef {{line: Line, played?: string, proved?: boolean}} Study */
/** @type {{game: string, solver_line: Line, rounds: {turning_point: Study | null}[]}} */
const review = embedded("review");

const RUN_STEP_MS = 900;

const panel = find("#study");
const view = new BoardView(find(".board", panel));
const slider = find("input", panel, HTMLInputElement);
const playedButton = find("#played");
const runButton = find("#run");
const playOn = find("#play-on");
const choices = findAll(".segmented [data-line]");
const steppers = findAll("[data-step]");

/** @type {Study} */
let study = { line: review.solver_line };
let boards = boardsOf(study.line);
let at = 0;
let timer = 0;

/** @param {string} [name] a round's number, or "solver" */
function choose(name) {
  study = review.rounds[Number(name) - 1]?.turning_point ?? { line: review.solver_line };
  boards = boardsOf(study.line);
  for (const choice of choices) choice.ariaPressed = String(choice.dataset.line === name);
  slider.max = String(study.line.steps.length);
  playedButton.hidden = !moveOf(study.played);
  view.show(boards[0], "none");
  show(0);
}

/** Show the board before a step, with an arrow for that step. @param {number} step */
function show(step) {
  const { steps } = study.line;
  setRunning(false);
  if (!(step in boards)) return;
  view.show(boards[step], step === at + 1 && !moveOf(steps[at]) ? "reshuffle" : "move");
  view.suggest(moveOf(steps[step]));
  at = step;
  slider.value = String(at);
  playedButton.ariaPressed = "false";
  for (const button of steppers) button.ariaDisabled = String(!(stepOf(button) in boards));
  playOn.ariaDisabled = String(isOver());
  say(caption(study.line, boards, at, study.played && !at ? "The better move" : "Next"));
}

/** Step on by itself, until the line ends or the player steps in. @param {boolean} running */
function setRunning(running) {
  clearTimeout(timer);
  runButton.ariaPressed = String(running);
  if (running) timer = setTimeout(run, RUN_STEP_MS);
}

function run() {
  show((at + 1) % boards.length);
  setRunning(at + 1 < boards.length);
}

/** Swap the better move for the one that was played, or back. */
function compare() {
  const [played, pressed] = [moveOf(study.played), playedButton.ariaPressed === "true"];
  show(0);
  if (pressed || !played) return;
  playedButton.ariaPressed = "true";
  view.suggest(played);
  const result = study.proved ? "no win exists" : "no win was found";
  say(`Played: ${describe(boards[0], played)}. After it, ${result} in this layout.`);
}

/** Only the last step of a line can end the game. */
function isOver() {
  const { steps, redeals } = study.line;
  return at === steps.length && outcome(boards[at], 3 - redeals.length) !== "playing";
}

/** @param {HTMLElement} button */
function stepOf(button) {
  return at + Number(button.dataset.step);
}

/** @param {string} text */
function say(text) {
  find(".caption", panel).textContent = text;
}

async function playOnFromHere() {
  if (isOver() || playOn.ariaBusy) return;
  playOn.ariaBusy = "true";
  try {
    const { version, steps } = study.line;
    location.assign(`/games/${await practise(review.game, version, steps.slice(0, at))}/`);
  } catch (error) {
    toast(explain(error), "error");
  } finally {
    playOn.ariaBusy = null;
  }
}

for (const link of findAll("[data-line]")) link.onclick = () => choose(link.dataset.line);
for (const button of steppers) button.onclick = () => show(stepOf(button));
slider.oninput = () => show(slider.valueAsNumber);
runButton.onclick = () => (runButton.ariaPressed === "true" ? setRunning(false) : run());
playedButton.onclick = compare;
playOn.onclick = playOnFromHere;
addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const taken = altKey || metaKey || target instanceof HTMLInputElement;
  if (step && !taken) show(at + step);
});
choose(choices[0].dataset.line);
