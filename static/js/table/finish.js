// Finish: the last moves of a game, played for the player once each of them places a card.
/** @import {Board, Move} from "../types.js" */
/** @import {Table} from "./table.js" */

import { after, isWon, legalMoves, rowStarts, runs } from "../rules.js";
import { sleep } from "../sleep.js";

const PACE_MS = 90;

/** The moves that win by placing alone, or null if that cannot be done.
 * @param {Board} board @returns {Move[] | null} */
export function finishingLine(board) {
  if (isWon(board)) return [];
  const [starts, lengths] = [rowStarts(board), runs(board)];
  const placing = legalMoves(board).filter(
    ({ card, to }) =>
      starts.some((start, row) => start + lengths[row] === to) &&
      !(card[0] === "2" && starts.includes(board.indexOf(card))),
  );
  // Lengthening a run spoils nothing. Only a deuce is a choice.
  const sure = placing.find(({ card }) => card[0] !== "2");
  for (const move of sure ? [sure] : placing) {
    const rest = finishingLine(after(board, move));
    if (rest) return [move, ...rest];
  }
  return null;
}

/** It stops if the board changes by another hand, as by Undo or in a second tab.
 * @param {Table} table @param {() => boolean} mayMove */
export async function playOut(table, mayMove) {
  const { session } = table;
  if (!session?.view.board) return;
  for (const move of finishingLine(session.view.board) ?? []) {
    table.act({ type: "move", ...move, finish: true });
    const { moves } = session.view;
    await sleep(PACE_MS);
    if (table.session !== session || session.view.moves !== moves || !mayMove()) return;
  }
}
