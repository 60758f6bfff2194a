// What the puzzle routes answer. docs/programmers/api.md describes the fields.
import type { Board } from "../types.js";

export type Mode = "rated" | "daily" | "run" | "mistakes";

export type Standing = {
  rating: number;
  tries: number;
  run: number;
  best_earlier_run: number;
  daily: boolean | null;
  mistakes_due: number;
};

export type FirstAttempt = { line: string[]; solved: boolean; rating_change: number | null };

export type Puzzle = {
  id: string;
  board: Board;
  goal: number;
  moves: number;
  theme: string;
  rating: number | null;
  game: string | null;
  day: string | null;
  first: FirstAttempt | null;
  you: Standing;
};

export type Judgement = {
  solved: boolean;
  solution: string[];
  rating_change: number | null;
  why: string;
  miss: { right: number; why: string } | null;
  first: FirstAttempt | null;
  due_at: string | null;
  you: Standing;
};

/** "sending" waits for the server's word on a line, and "shown" steps through the solution. */
export type Phase = "solving" | "sending" | "solved" | "missed" | "shown";

/** What a tab keeps over a reload, until the server has judged an attempt. */
export type Kept = { puzzle: Puzzle; made: string[]; isFinal: boolean };
