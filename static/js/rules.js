// The twin of the server's engine, but for what a seed deals, which is in sessions/seeds.js.
// A board's length tells its width, and moves are the same in every variant.
/** @import {Action, Board, Card, Effect, Game, LoggedAction, Move, Position, Rules, Status} from "./types.js" */
import { DEUCES, label, predecessor, RANKS, SUITS, successor } from "./cards.js";

/** One for each suit, in every variant. */
export const ROWS = SUITS.length;

/** @param {Board} board */
export const widthOf = (board) => board.length / ROWS;

/** @param {Board} board */
export const rowStarts = (board) => [...SUITS].map((_, row) => row * widthOf(board));

/** A row has a slot for the ace and one for each other rank in play. @param {number} columns */
export const ranksIn = (columns) => RANKS.slice(0, columns - 1);

/** @param {number} columns */
export const winningScore = (columns) => ROWS * ranksIn(columns).length;

/** The number of placed cards in each row. @param {Board} board */
export function runs(board) {
  return rowStarts(board).map((start) => {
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
export const isWon = (board) => score(board) === winningScore(widthOf(board));

/** The gaps that take a card, with its default gap first. @param {Board} board @param {Card} card */
export function gapsFor(board, card) {
  if (!board.includes(card)) return [];
  const before = predecessor(card);
  if (before) {
    const slot = board.indexOf(before) + 1;
    return slot % widthOf(board) && !board[slot] ? [slot] : [];
  }
  const starts = rowStarts(board);
  const first = Math.max(0, starts.indexOf(board.indexOf(card)));
  return [...starts.slice(first), ...starts.slice(0, first)].filter((slot) => !board[slot]);
}

/** Of a card's moves, the one to its default gap comes first. @param {Board} board @returns {Move[]} */
export function legalMoves(board) {
  const followers = board.flatMap((card, slot) => (card ? [] : (successor(board[slot - 1]) ?? [])));
  return [...DEUCES, ...followers].flatMap((card) =>
    gapsFor(board, card).map((to) => ({ card, to })),
  );
}

/** All that a board on the page needs to be told. @param {Board} board @returns {Position} */
export const positionOf = (board) => ({ board, runs: runs(board), legal: legalMoves(board) });

/** Put the card at `source` into `gap`, without asking the rules.
 * @param {Board} board @param {number} source @param {number} gap */
export function slide(board, source, gap) {
  return board.with(gap, board[source]).with(source, null);
}

/** The same for a move. @param {Board} board @param {Move} move */
export const after = (board, { card, to }) => slide(board, board.indexOf(card), to);

/** @param {Board} board @param {number} reshufflesLeft @returns {Status} */
export function outcome(board, reshufflesLeft) {
  if (isWon(board)) return "won";
  return reshufflesLeft || legalMoves(board).length ? "playing" : "stuck";
}

/** All that follows from a game's board.
 * @param {Board} board @param {number} reshuffles_left @param {number[]} trail */
export function standing(board, reshuffles_left, trail) {
  return {
    board,
    reshuffles_left,
    trail,
    status: outcome(board, reshuffles_left),
    score: score(board),
    rows: runs(board),
    can_undo: trail.length > 0,
    hint: null,
  };
}

/** Whether it counts as a move. Only such an action's result is known without the seed.
 * @param {Action} action */
export const isMove = ({ type }) => type === "move" || type === "undo";

/** The game after a legal move or undo. Any other action leaves it as it is.
 * @template {Game} Kind @param {Kind} game @param {Action} action @returns {Kind} */
export function predict(game, action) {
  const { board, trail, moves, reshuffles_left } = game;
  if (!board || !isMove(action)) return game;
  const moving = action.type === "move";
  const [from, to] = moving ? [board.indexOf(action.card), action.to] : trail.slice(-2).reverse();
  const next = moving ? [...trail, from, to] : trail.slice(0, -2);
  return { ...game, ...standing(slide(board, from, to), reshuffles_left, next), moves: moves + 1 };
}

/** Read "7D>18", "undo" or "reshuffle". @param {string} step */
export function parseStep(step) {
  const [, card, to] = step.match(/^(..)>(\d+)$/) ?? [];
  return /** @type {Action} */ (card ? { type: "move", card, to: Number(to) } : { type: step });
}

/** The reverse of `parseStep`. @param {Action | LoggedAction} action */
export const stepOf = (action) =>
  action.type === "move" ? `${action.card}>${action.to}` : action.type;

/** @param {Rules} rules @returns {Effect} */
export const reshuffleEffect = (rules) => (rules.gaps_follow_runs ? "redeal" : "reshuffle");

/** Whether a game has had no move and no reshuffle. @param {Game} game */
export function isUntouched({ moves, reshuffles_left, rules }) {
  return !moves && reshuffles_left === rules.reshuffles;
}

/** What a card is waiting for. @param {Card} card */
export function needs(card) {
  const before = predecessor(card);
  return `${label(card)} needs a gap ${before ? `after ${label(before)}` : "at the start of a row"}`;
}
