// A try at one exercise: its game, and what the exercise's chart says of the steps so far. No DOM.
/** @import {Advice} from "../table/coach.js" */
/** @import {Action, Board, Game, Move} from "../types.js" */
/** @import {Charted as Exercise, Mistake} from "../protocol.js" */
import { parseStep, score, stepOf } from "../rules.js";
import { BrowserSession } from "../sessions/browser.js";
import { Coach } from "../table/coach.js";

/** @param {Board | null} board */
const nameOf = (board) => board?.map((card) => card ?? "--").join(" ") ?? "";

/** It is the table's coach too, and so draws the aim and the hint. */
export class Attempt extends Coach {
  /** @type {Mistake | null} */
  mistake = null;
  isSolved = false;
  /** The board on which a hint was asked for. */
  #askedAt = "";

  /** @param {Exercise} exercise @param {string[]} [steps] already played, none of them a mistake */
  constructor(exercise, steps = []) {
    super();
    this.exercise = exercise;
    this.session = new BrowserSession(exercise.start, { steps, endless: true });
  }

  /** How many more cards are placed than at the start. */
  get gain() {
    return this.session.view.score - score(this.exercise.start.board);
  }

  /** The next step of a shortest way to the goal, while there is one. */
  get hint() {
    const hint = !this.mistake && !this.isSolved && this.#stopAt(this.session.view)?.hint;
    return hint ? parseStep(hint) : null;
  }

  showMoves() {
    this.#askedAt = nameOf(this.session.view.board);
  }

  /** @param {Action} action which the session has taken @param {Game} before */
  judge(action, before) {
    this.#askedAt = "";
    this.mistake = this.#stopAt(before).mistakes[stepOf(action)] ?? null;
    this.isSolved =
      !this.mistake && (action.type === "reshuffle" || !this.#stopAt(this.session.view).hint);
  }

  /** The same try without its last step, even if that was a reshuffle. */
  withoutMistake() {
    return new Attempt(this.exercise, this.session.steps.slice(0, -1));
  }

  /** @returns {Advice} */
  advise() {
    const { hint, exercise, session } = this;
    const shows = exercise.guided || this.#askedAt === nameOf(session.view.board);
    this.rest = shows && hint?.type === "move" ? [/** @type {Move} */ (hint)] : [];
    return { text: "", spoken: "", moves: this.rest, aim: (hint && exercise.aim) || undefined };
  }

  /** @param {Game} game */
  #stopAt({ board }) {
    return this.exercise.stops[nameOf(board)];
  }
}
