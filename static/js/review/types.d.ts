// The shapes of a review. Only the type checker reads this file.
import type * as Server from "../protocol.js";

export type { Idea, Line, Moment } from "../protocol.js";

/** A line to step through. With `proved`, no win is left after the move that was `played`. */
export interface Study {
  title: string;
  line: Server.Line;
  /** At the end of the line. */
  reshufflesLeft: number;
  ideas?: Server.Idea[];
  played?: string;
  proved?: boolean;
}

export type Round = Server.QuickRound & Partial<Pick<Server.Round, "turning_point">>;

/** It has turning points and the solver's line once the long searches are done. */
export type Review = Omit<Server.Debriefing, "rounds"> &
  Partial<Pick<Server.Review, "solver_line">> & { rounds: Round[] };
