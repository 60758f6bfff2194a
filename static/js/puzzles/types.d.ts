// The shapes of the puzzles. Only the type checker reads this file.
import type { Posed, Wanted } from "../protocol.js";

export type { FirstAttempt, Judgement, Posed as Puzzle, Standing } from "../protocol.js";

export type Mode = NonNullable<Wanted["mode"]>;

/** "sending" waits for the server's word on a line, and "shown" steps through the solution. */
export type Phase = "solving" | "sending" | "solved" | "missed" | "shown";

/** What a tab keeps over a reload, until the server has judged an attempt. */
export type Kept = { puzzle: Posed; made: string[]; isFinal: boolean };
