// One player at one puzzle: the moves made, and what has come of them. No DOM.
/** @import {Board, Move} from "../types.js" */
/** @import {Judgement, Kept, Phase, Puzzle} from "./types.js" */
import { Line, movesOf } from "../line.js";
import { after, score } from "../rules.js";

export class Sitting {
  /** @type {Phase} */
  phase = "solving";
  /** The moves on the board, without those taken back. @type {string[]} */
  made = [];
  /** The server's latest word, and the line that it was about. @type {Judgement | null} */
  judgement = null;
  /** @type {string[]} */
  judged = [];
  /** Whether that line came after another, here or before this sitting. */
  isRetry = false;
  /** @type {Line | null} */
  #solution = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  /** @param {Kept} kept */
  static from({ puzzle, made, isFinal }) {
    return Object.assign(new Sitting(puzzle), { made, phase: isFinal ? "sending" : "solving" });
  }

  /** @returns {Kept | null} */
  get kept() {
    const { puzzle, made } = this;
    const isFinal = this.phase === "sending";
    return this.counts && (made.length || isFinal) ? { puzzle, made, isFinal } : null;
  }

  /** Whether the attempt that counts is still to be judged. */
  get counts() {
    return !this.judgement && !this.puzzle.first;
  }

  get you() {
    return (this.judgement ?? this.puzzle).you;
  }

  /** @returns {Board} */
  get board() {
    return movesOf(this.made).reduce(after, this.puzzle.board);
  }

  get hasReachedGoal() {
    return score(this.board) >= this.puzzle.goal;
  }

  /** The move that lost the goal, or what is left of the solution. @returns {Move[]} */
  get drawn() {
    if (this.phase === "missed") return movesOf(this.judged.slice(this.made.length).slice(0, 1));
    return (this.phase === "shown" && this.#solution?.restFrom(this.board)) || [];
  }

  /** An attempt ends with its last move. After the goal, and in the solution, play is free.
   * @param {string} step a move, or "undo" */
  step(step) {
    this.made = step === "undo" ? this.made.slice(0, -1) : [...this.made, step];
    if (this.phase === "solved" || this.phase === "shown") return;
    this.phase = this.made.length === this.puzzle.moves ? "sending" : "solving";
  }

  /** End the attempt where it stands. */
  giveUp() {
    this.phase = "sending";
  }

  /** A miss goes back to the last board on which the goal was in reach.
   * @param {Judgement} judgement */
  take(judgement) {
    this.isRetry = !this.counts;
    this.judgement = judgement;
    this.judged = this.made;
    this.made = this.made.slice(0, judgement.miss?.right);
    this.phase = judgement.solved ? "solved" : "missed";
    if (!judgement.solved && this.judged.length < this.puzzle.moves) this.showSolution();
  }

  showSolution() {
    this.#solution = new Line(this.puzzle.board, movesOf(this.judgement?.solution ?? []));
    this.made = [];
    this.phase = "shown";
  }

  restart() {
    this.made = [];
    this.phase = "solving";
  }
}
