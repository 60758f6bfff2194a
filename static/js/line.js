// A line of moves, and what is left of it as a player follows it. No DOM.
/** @import {Board, Move} from "./types.js" */
import { after, gapsFor, parseStep } from "./rules.js";

/** "7D>18" as a move. Any other step is none. @param {string} [step] @returns {Move | null} */
export function moveOf(step = "") {
  const action = parseStep(step);
  return action.type === "move" ? { card: action.card, to: action.to } : null;
}

/** The moves among some steps. @param {string[]} steps */
export const movesOf = (steps) => steps.flatMap((step) => moveOf(step) ?? []);

export class Line {
  /** Each board that is known to lie on it, with the moves from there.
   * @type {Map<string, {board: Board, rest: Move[]}>} */
  #stops = new Map();
  #end;

  /** @param {Board} board @param {Move[]} moves legal from that board */
  constructor(board, moves) {
    this.moves = moves;
    this.#end = String(along(board, moves));
    for (let made = 0; made <= moves.length; made++)
      this.#add(along(board, moves.slice(0, made)), moves.slice(made));
  }

  /**
   * The moves still to make, or null if the board is off the line. Ask after every move, and the
   * player may take the moves in any order that comes to the same.
   * @param {Board} board
   */
  restFrom(board) {
    const key = String(board);
    if (!this.#stops.has(key)) this.#add(board, this.#restOutOfTurn(board));
    return this.#stops.get(key)?.rest ?? null;
  }

  /** @param {Board} board */
  #restOutOfTurn(board) {
    return [...this.#stops.values()]
      .flatMap((stop) =>
        stop.rest.flatMap((move, n) =>
          String(along(stop.board, [move])) === String(board) ? [stop.rest.toSpliced(n, 1)] : [],
        ),
      )
      .find((rest) => String(along(board, rest)) === this.#end);
  }

  /** @param {Board | null} board @param {Move[]} [rest] */
  #add(board, rest) {
    if (board && rest) this.#stops.set(String(board), { board, rest });
  }
}

/** The board after some moves, or null if one is illegal.
 * @param {Board} board @param {Move[]} moves @returns {Board | null} */
function along(board, moves) {
  for (const move of moves) {
    if (!gapsFor(board, move.card).includes(move.to)) return null;
    board = after(board, move);
  }
  return board;
}
