// The shapes of a race. Only the type checker reads this file.
import type { EntrantState } from "../protocol.js";

export type { RaceState as Race } from "../protocol.js";

export type Entrant = EntrantState & {
  /** Set by the page: the viewer's other seat, after they signed in to a seated account. */
  spare?: boolean;
};

/** What is shown of someone who races, who may be a ghost. */
export type Racer = Partial<Omit<Entrant, "bot">> & { bot?: Entrant["bot"] | boolean } &
  Pick<Entrant, "player" | "rows" | "score" | "moves" | "reshuffles_left" | "status">;
