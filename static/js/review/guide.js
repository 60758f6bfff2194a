// What the table draws for a moment: its aim, its line, or the move that was played. No DOM.
/** @import {Advice} from "../table/coach.js" */
/** @import {Game} from "../types.js" */
/** @import {Moment} from "./types.js" */
import { Line, movesOf } from "../line.js";
import { Coach } from "../table/coach.js";

export class Guide extends Coach {
  /** @type {"nothing" | "aim" | "line" | "slip"} */
  draws = "nothing";
  #moment;
  #line;

  /** @param {Moment} moment */
  constructor(moment) {
    super();
    this.#moment = moment;
    this.#line = new Line(moment.board, movesOf(moment.line));
  }

  /** @param {Game} _confirmed @param {Game} game @returns {Advice} */
  advise(_confirmed, { board }) {
    const { aim, line, played } = this.#moment;
    const rest = board && this.draws === "line" ? this.#line.restFrom(board) : null;
    const isHome = board?.[aim.home] === aim.card;
    this.rest = rest ?? [];
    return {
      text: "",
      spoken: "",
      moves: this.draws === "slip" && played ? movesOf([played]) : this.rest,
      first: rest ? line.length - rest.length + 1 : 1,
      aim: (rest || this.draws === "aim") && !isHome ? aim : undefined,
    };
  }
}
