// The twin of the server's engine, for showing a move before it is answered.
/** @import {Board, Card, Move, State, Status} from "./types.js" */
import { DEUCES, label, predecessor, successor } from "./cards.js";

export const COLUMNS = 13;
export const ROW_STARTS = [0, 13, 26, 39];
export const FULL_ROW = 12;
export const WINNING_SCORE = 48;
export const RESHUFFLES = 3;

/** The number of placed cards in each row. @param {Board} board */
export function runs(board) {
  return ROW_STARTS.map((start) => {
    if (board[start]?.[0] !== "2") return 0;
    let end = start + 1;
    while (board[end] && board[end] === successor(board[end - 1])) end++;
    return end - start;
  });
}

/** @param {Board} board */
export function score(board) {
  return runs(board).reduce((sum, run) => sum + run);
}

/** @param {Board} board */
export function placedCards(board) {
  const rows = runs(board);
  return new Set(board.filter((_, slot) => slot % COLUMNS < rows[Math.floor(slot / COLUMNS)]));
}

/** The cards that a gap takes: none if it is dead. @param {Board} board @param {number} gap */
export function wantedBy(board, gap) {
  if (gap % COLUMNS === 0) return DEUCES;
  const card = successor(board[gap - 1]);
  return card ? [card] : [];
}

/** The gaps that take a card, with its default gap first. @param {Board} board @param {Card} card */
export function gapsFor(board, card) {
  const before = predecessor(card);
  if (before) {
    const slot = board.indexOf(before) + 1;
    return slot % COLUMNS && !board[slot] ? [slot] : [];
  }
  const first = Math.max(0, ROW_STARTS.indexOf(board.indexOf(card)));
  return [...ROW_STARTS.slice(first), ...ROW_STARTS.slice(0, first)].filter((slot) => !board[slot]);
}

/** @param {Board} board @returns {Move[]} */
export function legalMoves(board) {
  return board.flatMap((here, to) =>
    here ? [] : wantedBy(board, to).map((card) => ({ card, to })),
  );
}

/** Put the card at `source` into `gap`, without asking the rules.
 * @param {Board} board @param {number} source @param {number} gap */
export function slide(board, source, gap) {
  return board.with(gap, board[source]).with(source, null);
}

/** @param {Board} board @param {number} reshufflesLeft @returns {Status} */
export function outcome(board, reshufflesLeft) {
  if (score(board) === WINNING_SCORE) return "won";
  return reshufflesLeft || legalMoves(board).length ? "playing" : "stuck";
}

/** Whether a game has had no move and no reshuffle. @param {State} state */
export function isUntouched({ moves, reshuffles_left }) {
  return !moves && reshuffles_left === RESHUFFLES;
}

/** What a card is waiting for. @param {Card} card */
export function needs(card) {
  const before = predecessor(card);
  return `${label(card)} needs a gap ${before ? `after ${label(before)}` : "at the start of a row"}`;
}
