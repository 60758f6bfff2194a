// The shapes that the scripts share. Only the type checker reads this file.
// All that the server sends or takes comes from the generated `protocol.d.ts`.
import type * as Server from "./protocol.js";

export type Aim = Server.Aim;
export type Rules = Server.PublicRules;

/** Rank then suit: "7D", "TC". */
export type Card = string;

/** The slots, row by row from the top left. A gap is null. */
export type Board = (Card | null)[];

export type Move = { card: Card; to: number };

/** What a board on the page is told. Of a card's moves, the one to its default gap comes first. */
export type Position = { board: Board; runs: number[]; legal: Move[] };

type Shown = Server.ShownHint;

/** At most eight moves, the score that they reach, and why. */
export type Idea = Required<Shown> & { type: "move" };

/** One without a `kind` is a step of the solver's way to a win. */
export type Hint =
  | Idea
  | (Shown & Move & { type: "move"; kind?: undefined })
  | (Shown & { type: "reshuffle" });

export type HintKind = NonNullable<Server.Message["kind"]>;

export type Action =
  | ({ type: "move"; finish?: boolean } & Move)
  | { type: "hint"; kind?: HintKind }
  | { type: "undo" | "reshuffle" | "give_up" | "pause" | "resume" };

export type Status = Server.State["status"];

/** All that the table knows of a game, wherever it is held. */
export type Game = Pick<
  Server.State,
  | ("title" | "rules" | "version" | "status" | "board" | "score" | "rows" | "moves" | "trail")
  | ("reshuffles_left" | "can_undo" | "yours" | "paused" | "can_pause" | "unranked")
  | ("has_hints" | "hints_allowed")
> &
  Partial<Pick<Server.State, "variant" | "player" | "bot" | "difficulty_meaning" | "hidden" | "sealed">> & {
    hint?: Hint | null;
  };

/** A game as the server tells it to one asker. Its `mode` is only to be named. */
export type State = Game &
  Omit<Server.State, keyof Game | "type"> &
  Pick<Server.State, "variant"> & {
    /** Dealt in the browser, and not yet known to the server. */
    offline?: boolean;
  };

/** A game that the table can take: a `ServerSession` or a `BrowserSession`. */
export interface Session {
  /** The game as the player sees it: `confirmed`, and then `pending`. */
  readonly view: Game;
  readonly confirmed: Game;
  readonly pending: Action[];
  readonly elapsed: number;
  /** How long the game may last. The clock then counts down. */
  readonly limitMs?: number;
  /** Null for a game that needs no server. */
  readonly connection: Connection | null;
  /** Take a legal action. */
  act(action: Action): void;
  /** The one listener hears of each change, and why an action was refused if one was. */
  listen(onChange: (refusal?: string) => void): void;
  close(): void;
}

export type Connection = {
  link: "connecting" | "online" | "offline" | "refused";
  watching: number;
  /** What the pending actions wait for, in the player's words, or "". */
  notice: string;
  isSignedOut: boolean;
};

/** What a table can do without. Its "commentary" is what it does unasked: it says such things as
 * "No move left", offers Finish and celebrates a win. */
export type Part =
  | ("score" | "moves" | "time" | "signs")
  | ("undo" | "reshuffle" | "hint" | "give_up" | "pause")
  | ("questions" | "commentary");

/** An action that the server has not answered. Its answer will repeat the `id`. */
export type Pending = Action & { id: string };

/** A game's entry in the outbox. Browsers hold these from one release to the next. */
export type Unsent = { confirmed: State; pending: Pending[] };

/** Actions that will not be sent again. The first was made on `version`. */
export type Drop = {
  game: string;
  mode: State["mode"];
  version: number;
  actions: Pending[];
  why: "overtaken" | "ended" | "timed_out" | "restored" | "refused" | "deleted";
};

export type Rejection = Omit<Server.Rejected, "state"> & { state: State | null };

/** What a socket sends, with each hint narrowed to one of its three forms. */
export type Told =
  | Exclude<Server.Outgoing, Server.State | Server.Rejected>
  | (Server.State & State)
  | Rejection;

/** One that the browser logs has no `card` or `to` unless it is a move. */
export type LoggedAction = Partial<Server.ReplayedAction> &
  Pick<Server.ReplayedAction, "type" | "at_ms">;

export type Replay = Pick<Server.Replay, "rules" | "deal"> & { actions: LoggedAction[] };

/** A recorded game after one of its actions. The deal has no action. */
export type Frame = {
  board: Board;
  score: number;
  rows: number[];
  moves: number;
  reshuffles_left: number;
  at_ms: number;
  action: LoggedAction | null;
};

/** How a board gets from one layout to the next. A "redeal" is a reshuffle without the aces. */
export type Effect = "move" | "deal" | "reshuffle" | "redeal" | "none";
