// The long lines of a review, unrolled so that any step can be shown. No DOM.
/** @import {Board, Move} from "../types.js" */
/** @import {Line, Review, Study} from "./types.js" */

import { label } from "../cards.js";
import { plural } from "../format.js";
import { moveOf } from "../line.js";
import { after, isWon, score, widthOf } from "../rules.js";

/** "best-2", "win-2" or "solver", if the review has it.
 * @param {string} name @param {Review} review @returns {Study | undefined} */
export function studyNamed(name, { rounds, rules, solver_line }) {
  if (name === "solver" && solver_line) {
    const reshufflesLeft = rules.reshuffles - solver_line.redeals.length;
    return { title: "The solver’s game", line: solver_line, reshufflesLeft };
  }
  const [kind, number] = name.split("-");
  const round = rounds.find((each) => each.number === Number(number));
  if (!round) return;
  const { version, board, line: steps, ideas, turning_point } = round;
  const reshufflesLeft = rules.reshuffles - round.number + 1;
  if (kind === "best") {
    const line = { version, board, steps, redeals: [] };
    return { title: `Round ${number}: best line`, line, ideas, reshufflesLeft };
  }
  if (turning_point) return { title: `A win in round ${number}`, ...turning_point, reshufflesLeft };
}

/** The idea that a step belongs to, with the steps at which it starts and ends.
 * @param {Study} study @param {number} step */
export function ideaAt({ ideas = [] }, step) {
  let end = 0;
  for (const { moves, why } of ideas) {
    end += moves;
    if (step < end) return { why, start: end - moves, end };
  }
}

/** The line's first board, and the board after each step. @param {Line} line */
export function boardsOf({ board, steps, redeals }) {
  const boards = [board];
  let reshuffles = 0;
  for (const move of steps.map(moveOf)) {
    board = move ? after(board, move) : redeals[reshuffles++];
    boards.push(board);
  }
  return boards;
}

/** "7♦ after 6♦", or "2♣ to row 3". @param {Board} board @param {Move} move */
export function describe(board, { card, to }) {
  const columns = widthOf(board);
  const before = to % columns ? board[to - 1] : null;
  return `${label(card)} ${before ? `after ${label(before)}` : `to row ${to / columns + 1}`}`;
}

/** What comes next on a line, and where it leads.
 * @param {Study} study @param {Board[]} boards @param {number} at */
export function caption(study, boards, at) {
  const { steps } = study.line;
  const placed = score(boards[at]);
  if (at === steps.length)
    return isWon(boards[at])
      ? `Won: all ${placed} are placed.`
      : `The line ends at ${placed} placed.`;
  const idea = ideaAt(study, at);
  if (idea) return idea.why;
  const move = moveOf(steps[at]);
  const lead = study.proved && !at ? "The better move" : "Next";
  const next = move ? describe(boards[at], move) : "reshuffle";
  const left = plural(steps.slice(at).filter(moveOf).length, "move");
  const wins = isWon(boards[steps.length]);
  return `${lead}: ${next} (${left} ${wins ? "to the win" : "to go"})`;
}
