// What the end of a game is told. Only the type checker reads this file.
import type { Debriefing, Summary } from "../protocol.js";

export type { Debriefing, Feat, Result, Summary } from "../protocol.js";

/** What the server has told of a game so far. A null `debriefing` is one that will not come. */
export type News = { summary?: Summary; debriefing?: Debriefing | null; trouble?: string };
