// The race message. Only the type checker reads this file.
import type { Status } from "../types.js";

/** What is shown of someone who races. */
export type Racer = {
  player: string;
  rows: number[];
  score: number;
  moves: number;
  reshuffles_left: number;
  status: Status | "waiting";
  bot?: string | null;
  you?: boolean;
  link?: "none" | "up" | "lost";
};

export type Entrant = Racer & {
  seat: number;
  host: boolean;
  rank: number | null;
  reached_ms: number | null;
  held: boolean;
  game: string | null;
  rating: number | null;
  rating_change: number | null;
};

export type Race = {
  code: string;
  status: "lobby" | "countdown" | "running" | "finished";
  game: string | null;
  entrants: Entrant[];
  kind: "private" | "quick" | "rematch";
  minutes: number;
  public: boolean;
  watching: number;
  rematch: string | null;
  now: string;
  touched_at: string;
  countdown_at: string | null;
  starts_at: string | null;
  deadline: string | null;
};
