// The shapes that the scripts share. Only the type checker reads this file.

/** Rank then suit: "7D", "TC". */
export type Card = string;

/** The slots, row by row from the top left. A gap is null. */
export type Board = (Card | null)[];

export type Move = { card: Card; to: number };

/** All that differs from one variant to another. */
export type Rules = { columns: number; reshuffles: number; gaps_follow_runs: boolean };

/** What a board on the page is told. Of a card's moves, the one to its default gap comes first. */
export type Position = { board: Board; runs: number[]; legal: Move[] };

/** A card, and the slot in which it will be placed. */
export type Aim = { card: Card; home: number };

/** At most eight moves, the score that they reach, and why. */
export type Idea = Move & {
  type: "move";
  kind: "idea";
  line: string[];
  score: number;
  why: string;
  aim: Aim & { blocker: Card | null; further: number; goal: string; why: string };
  means: { cards: Card[]; why: string } | null;
};

/** One without a `kind` is a step of the solver's way to a win. */
export type Hint =
  | Idea
  | ({ type: "move"; kind?: undefined; why: string } & Move)
  | { type: "reshuffle"; kind?: "idea"; why: string };

export type HintKind = "idea" | "win";

export type Action =
  | ({ type: "move"; finish?: boolean } & Move)
  | { type: "hint"; kind?: HintKind }
  | { type: "undo" | "reshuffle" | "give_up" | "pause" | "resume" };

export type Status = "playing" | "won" | "stuck" | "gave_up" | "timed_out";

/** All that the table knows of a game, wherever it is held. */
export type Game = {
  title: string;
  /** Named beside the title. */
  variant?: string;
  rules: Rules;
  version: number;
  status: Status;
  board: Board | null;
  score: number;
  rows: number[];
  moves: number;
  reshuffles_left: number;
  can_undo: boolean;
  /** The slot left and the slot entered, for the latest moves that undo can take back. */
  trail: number[];
  yours: boolean;
  player?: string | null;
  paused: boolean;
  can_pause: boolean;
  /** Whether it has a Hint button, and whether that works at present. */
  has_hints: boolean;
  hints_allowed: boolean;
  hint?: Hint | null;
  unranked: string | null;
  difficulty_meaning?: string | null;
  /** A private player's game in hand, as others get it: blank, with `version` and counters at 0. */
  hidden?: boolean;
  sealed?: boolean;
};

/** A game as the server tells it to one asker. */
export type State = Game & {
  id: string;
  /** Only to be named. What a mode allows is in the other fields. */
  mode: string;
  variant: string;
  difficulty: number | null;
  elapsed_ms: number;
  has_deadline: boolean;
  commitment: string;
  seed: string | null;
  assisted: boolean;
  day: string | null;
  race: string | null;
  ranks_on: string | null;
  event_url: string | null;
  ends_on_deal: boolean;
  can_retry: boolean;
  can_restart: boolean;
  can_keep_going: boolean;
  can_review: boolean;
  can_replay: boolean;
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

export type Rejection = {
  reason: string;
  message: string;
  state?: State | null;
  reply_to?: string;
};

export type LoggedAction = {
  type: Action["type"] | "time_out";
  card?: Card | null;
  to?: number | null;
  at_ms: number;
  board?: Board;
};

export type Replay = { rules: Rules; deal: Board; actions: LoggedAction[] };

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
