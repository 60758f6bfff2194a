// The shapes of the analysis board. Only the type checker reads this file.
import type { Mark } from "../protocol.js";
import type { Board, Game } from "../types.js";

export type { GameLine, Mark, Opening } from "../protocol.js";

/** A position in the tree of all that has been tried. */
export type Spot = {
  /** Its `version` counts the steps from the deal. */
  game: Game & { board: Board };
  /** What led here from `parent`. The deal has neither. */
  step: string;
  parent: Spot | null;
  children: Spot[];
  /** The child that Redo leads to. */
  next: Spot | null;
  /** Whether the game that is being analysed came this way. */
  inGame: boolean;
  /** By move. Until `isAnalysed`, only those that lines from other positions have shown. */
  marks: Map<string, Mark>;
  isAnalysed: boolean;
};
