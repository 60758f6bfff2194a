// The review's dialog: step through a long line, and play on or analyse from any step.
/** @import {Review, Study} from "./types.js" */

import { analysisOfGame } from "../analysis/links.js";
import { BoardView } from "../board.js";
import { spellOut } from "../cards.js";
import { embedded, find, write } from "../dom.js";
import { launch } from "../launch.js";
import { moveOf, movesOf } from "../line.js";
import { outcome, positionOf, reshuffleEffect, score } from "../rules.js";
import { evenly, Stepper } from "../stepper.js";
import { boardsOf, caption, describe, ideaAt, studyNamed } from "./lines.js";
import { keepPlace, place } from "./place.js";
import { practise } from "./practice.js";

/** @param {HTMLDialogElement} dialog @param {Review} review */
export function startStudies(dialog, { game, rules }) {
  const view = new BoardView(find(".board", dialog));
  const stepper = new Stepper(dialog, show);
  const words = find(".caption", dialog);
  const [playedButton, playOn] = [find("#played"), find("#play-on")];
  /** @type {Study} */
  let study;
  /** @type {ReturnType<typeof boardsOf>} */
  let boards;

  /** @param {string} name as in a `data-study` @param {number} [step] */
  function open(name, step = 0) {
    // Read afresh, for the long searches may have filled in more since the page came.
    const found = studyNamed(name, embedded("review"));
    if (!found) return;
    study = found;
    boards = boardsOf(study.line);
    step = Math.min(step, study.line.steps.length);
    dialog.dataset.shows = name;
    write(find("#study-title"), study.title);
    playedButton.hidden = !study.proved; // Without a proof, the move played may have been as good.
    dialog.showModal();
    view.show(positionOf(boards[step]), "none");
    stepper.load(evenly(study.line.steps.length), step);
    find(".stepper .next", dialog).focus();
  }

  /** Show the board before a step, with an arrow for it or the rest of its idea.
   * @param {number} step @param {{from: number}} how */
  function show(step, { from }) {
    const { steps, version } = study.line;
    const idea = ideaAt(study, step);
    const text = caption(study, boards, step);
    const reshuffled = step === from + 1 && !moveOf(steps[from]);
    view.show(positionOf(boards[step]), reshuffled ? reshuffleEffect(rules) : "move");
    const moves = movesOf(steps.slice(step, idea?.end ?? step + 1));
    view.draw(moves, idea && step - idea.start + 1);
    playedButton.ariaPressed = "false";
    playOn.ariaDisabled = String(isOver());
    const analysis = analysisOfGame(game, version, steps.slice(0, step), steps.slice(step));
    find(".analyse", dialog).setAttribute("href", analysis);
    write(find(".placed-so-far", dialog), `${score(boards[step])} placed`);
    write(words, text);
    return spellOut(text);
  }

  /** Swap the better move for the one that was played, or back. */
  function compare() {
    const [played, pressed] = [moveOf(study.played), playedButton.ariaPressed === "true"];
    stepper.seek(0);
    if (pressed || !played) return;
    playedButton.ariaPressed = "true";
    view.draw([played]);
    write(words, `Played: ${describe(boards[0], played)}. After it, no win exists in this layout.`);
  }

  /** Only the last step of a line can end the game. */
  function isOver() {
    const { step, last } = stepper;
    return step === last && outcome(boards[step], study.reshufflesLeft) !== "playing";
  }

  async function playOnFromHere() {
    const { version, steps } = study.line;
    return `/games/${await practise(game, version, steps.slice(0, stepper.step))}/`;
  }

  addEventListener("click", ({ target }) => {
    const name =
      target instanceof Element && target.closest("[data-study]")?.getAttribute("data-study");
    if (name) open(name);
  });
  playedButton.onclick = compare;
  playOn.onclick = () => isOver() || launch(playOn, playOnFromHere);
  dialog.onclose = () => stepper.pause();
  dialog.onkeydown = ({ key, target, altKey, metaKey }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const taken = altKey || metaKey || target instanceof HTMLInputElement;
    if (step && !taken) stepper.seek(stepper.step + step);
  };

  const { line, step } = place(game);
  if (line) open(line, step);
  addEventListener("pagehide", () =>
    keepPlace(game, { line: dialog.open ? dialog.dataset.shows : "", step: stepper.step }),
  );
}
