// What the end of a game is told. docs/programmers/api.md has the fields.
import type { State } from "../types.js";

export type Result = Pick<State, "score" | "moves" | "elapsed_ms">;

export type Feat = "first_win" | "score" | "moves" | "time";

export type Summary = {
  earlier: number;
  best: Result | null;
  typical: Result | null;
  record: Result | null;
  is_record: boolean;
  player_rank: number | null;
  is_on_board: boolean;
  bests: Feat[];
  counted_bests: Feat[];
  best_in: number;
  opens_at: string | null;
  share: string | null;
  pace: string | null;
};

export type Debriefing = {
  rounds: { perfect: boolean }[];
  moments: {
    round: number;
    line: string[];
    score: number;
    reached: number;
    topic: string;
    gist: string;
    lesson_url: string;
  }[];
};

/** What the server has told of a game so far. A null `debriefing` is one that will not come. */
export type News = { summary?: Summary; debriefing?: Debriefing | null; trouble?: string };
