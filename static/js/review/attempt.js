// Judging a try at a moment: any line that reaches its score in time solves it. No DOM.
/** @import {Board, Move} from "../types.js" */
/** @import {Moment} from "./types.js" */
import { label } from "../cards.js";
import { plural } from "../format.js";
import { after, legalMoves, score } from "../rules.js";

/** @typedef {Pick<Moment, "board" | "line" | "score" | "reached">} Goal */

/** @param {Goal} goal @param {Move[]} made without those taken back
 * @returns {"trying" | "solved" | "late" | "failed"} */
export function judge(goal, made) {
  const board = made.reduce(after, goal.board);
  const left = goal.line.length - made.length;
  if (score(board) >= goal.score) return left >= 0 ? "solved" : "late";
  return left > 0 && legalMoves(board).length ? "trying" : "failed";
}

/** Whether these are the moves of the moment's own line, in any order, so that its reason fits.
 * @param {Goal} goal @param {Move[]} made */
export function isTheLine({ line }, made) {
  return String(made.map(({ card, to }) => `${card}>${to}`).sort()) === String(line.toSorted());
}

/** What a try that has failed did achieve, and where it went wrong.
 * @param {Goal} goal @param {Move[]} made */
export function postMortem(goal, made) {
  const placed = score(made.reduce(after, goal.board));
  const result =
    placed > goal.reached
      ? `Close! ${placed} placed beats the game’s ${goal.reached}, and ${goal.score} can be done.`
      : `Not this time: that makes ${placed}.`;
  const right = movesOnTrack(goal, made);
  const { card } = made[right];
  if (!right) return `${result} Try another first move than ${label(card)}.`;
  const start = right > 1 ? `${plural(right, "move")} were` : "move was";
  return `${result} Your first ${start} right. It slipped away with ${label(card)}.`;
}

/** After how many of the moves made the goal was last in reach.
 * @param {Goal} goal @param {Move[]} made */
function movesOnTrack(goal, made) {
  let count = Math.min(made.length, goal.line.length) - 1;
  const board = () => made.slice(0, count).reduce(after, goal.board);
  while (count && !reaches(board(), goal.score, goal.line.length - count)) count--;
  return count;
}

/** By trying every move, breadth first.
 * @param {Board} start @param {number} placed @param {number} moves */
function reaches(start, placed, moves) {
  const seen = new Set();
  let level = [start];
  for (let made = 0; made < moves; made++) {
    level = level
      .flatMap((board) => legalMoves(board).map((move) => after(board, move)))
      .filter((board) => !seen.has(String(board)) && seen.add(String(board)));
    if (level.some((board) => score(board) >= placed)) return true;
  }
  return false;
}
