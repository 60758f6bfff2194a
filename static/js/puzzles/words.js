// What the puzzles' page says. No DOM.
/** @import {Sitting} from "./sitting.js" */
/** @import {Mode, Puzzle, Standing} from "./types.js" */
import { plural } from "../format.js";
import { legalMoves, score, widthOf, winningScore } from "../rules.js";

/** A newcomer is told the rule for so many puzzles. */
const TRIES_TO_LEARN = 2;
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

/** @param {Puzzle} puzzle */
export function task({ board, goal, moves }) {
  if (goal === winningScore(widthOf(board))) return `Win in ${moves} moves`;
  return `Place ${plural(goal - score(board), "more card")} in ${moves} moves`;
}

/** @param {Sitting} sitting @param {Mode} mode */
export function headline(sitting, mode) {
  const { phase, puzzle, you } = sitting;
  if (phase === "solving") return task(puzzle);
  if (phase === "solved" || (phase === "sending" && sitting.hasReachedGoal)) return "Solved!";
  if (mode === "run" && hasEndedRun(sitting)) return `Run over: ${you.run} solved`;
  return phase === "shown" ? "The solution" : "Not this time";
}

/** The words under the board.
 * @param {Sitting} sitting @param {Mode} mode @param {boolean} [turned] rows run downward */
export function remark(sitting, mode, turned = false) {
  const { phase, judgement, judged } = sitting;
  if (phase === "solving") return advice(sitting, mode, turned);
  if (phase === "sending" || !judgement) return "";
  const { miss, why, solution } = judgement;
  const isOwnWay = phase === "solved" && String(judged.toSorted()) !== String(solution.toSorted());
  const reason = phase === "missed" ? miss?.why : isOwnWay ? "You found a way of your own." : why;
  return `${reason} ${consequence(sitting, mode)}`.trim();
}

/** What the puzzle is, beside the counters. @param {Sitting} sitting @param {Mode} mode */
export function caption({ puzzle, you }, mode) {
  if (puzzle.day) {
    const date = DAY.format(new Date(puzzle.day));
    return `Daily, ${date.replace(" ", "\u00a0")}`;
  }
  if (mode === "run") return you.best_earlier_run ? `Best run: ${you.best_earlier_run}` : "";
  return puzzle.rating ? `Puzzle rated ${puzzle.rating}` : "From a game of yours";
}

/** "+12" or "−9": what the attempt that counts did to the rating. @param {Sitting} sitting */
export function change({ judgement }) {
  const points = judgement?.first?.rating_change;
  return typeof points === "number" ? `${points < 0 ? "−" : "+"}${Math.abs(points)}` : "";
}

/** @param {Sitting} sitting */
export const hasEndedRun = ({ judgement }) => judgement?.first?.solved === false;

/** @param {number} resting the mistakes that are still to come back */
export function noneDue(resting) {
  const later = `${plural(resting, "mistake")} will come back in the next few days.`;
  return resting ? later : "None of your mistakes is waiting.";
}

/** What seeing the solution would cost. @param {Mode} mode */
export function costOfGivingUp(mode) {
  if (mode === "mistakes") return "This mistake will then come back in a few days.";
  return `That counts as a miss${mode === "run" ? ", and ends your run" : ""}.`;
}

/** @param {Sitting} sitting @param {Mode} mode @param {boolean} turned */
function advice(sitting, mode, turned) {
  const { puzzle, made, board, counts, you } = sitting;
  if (!legalMoves(board).length) return "No card can move. Take a move back.";
  if (counts && made.length === puzzle.moves - 1) return "The next move is your last, and decides.";
  if (made.length) return "";
  if (puzzle.first) return `You have ${outcome(puzzle.first)} this one. Another try is not rated.`;
  if (!counts) return "This try is only for practice.";
  if (mode === "mistakes") return "You missed this in a game. Can you find it this time?";
  if (mode === "run" && !you.run) return "Each is harder than the last. One miss ends the run.";
  if (you.tries >= TRIES_TO_LEARN) return "";
  const way = turned ? "on, downward, from a 2 at the top" : "on from a 2 at the start of a row";
  return `A card is placed when its suit counts ${way}. Undo is free until your last move.`;
}

/** @param {Sitting} sitting @param {Mode} mode */
function consequence({ judgement, judged, isRetry, you, puzzle }, mode) {
  if (!judgement || isRetry) return "";
  const { first, due_at } = judgement;
  if (puzzle.game) return due_at ? "It will come back in a few days." : "";
  if (first && String(first.line) !== String(judged))
    return `You had ${outcome(first)} it already, and that try counts.`;
  if (puzzle.day && you.daily === null) return "A new day’s puzzle is ready.";
  return mode === "run" && isNewBest(you, judgement.solved) ? "Your best run yet!" : "";
}

/** Said as the old best falls, and again at the end. @param {Standing} you @param {boolean} goesOn */
function isNewBest({ run, best_earlier_run: best }, goesOn) {
  return goesOn ? best > 0 && run === best + 1 : run > best;
}

/** @param {{solved: boolean}} attempt */
const outcome = ({ solved }) => (solved ? "solved" : "missed");
