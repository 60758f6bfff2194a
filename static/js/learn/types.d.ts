// The twins of games/protocol/lessons.py.
import type { Aim, Board, Rules } from "../types.js";

export type Mistake = { loss: string; why: string };

export type Stop = { hint: string | null; mistakes: Record<string, Mistake | undefined> };

export type Exercise = {
  say: string;
  task: string;
  praise: string;
  guided: boolean;
  start: { board: Board } | { board: Board; seed: string; rules: Rules };
  aim: Aim | null;
  place: number;
  stops: Record<string, Stop>;
};

export type Progress = { player: string; lessons: string[]; won_first_game: boolean };
