// Dealing a game in the browser. A player has one such game in hand.
/** @import {Source} from "./types.js" */
import { ApiError } from "../api.js";
import { ask } from "../dialog.js";
import { howFar } from "../format.js";
import { isUntouched } from "../rules.js";
import { cleanSeed } from "../sessions/seeds.js";
import { shownTag } from "../visitor.js";
import * as games from "./games.js";
import { OfflineSession } from "./session.js";

/** What the server would take for a seed. */
const SEED = /^(?:[^\p{C}\p{Z}]| ){1,64}$/u;

const randomText = () => crypto.randomUUID().replaceAll("-", "");

/** @param {Source} source @returns {Promise<OfflineSession | null>} null if it is called off */
export async function dealOffline({ variant, rules, seed, steps = [] }) {
  seed ??= randomText();
  if (!SEED.test(cleanSeed(seed)))
    throw new ApiError(
      "malformed",
      "A deal’s name (its seed) has 1 to 64 printable characters.",
      400,
    );
  const player = shownTag();
  if (!(await giveUpGameInHand(player))) return null;
  const game = {
    key: randomText(),
    player,
    seed,
    variant,
    rules,
    steps,
    from: steps.length,
    at_ms: steps.map(() => 0),
  };
  games.write(game);
  return new OfflineSession(game);
}

/** @param {string} player @returns {Promise<boolean>} whether none is left */
async function giveUpGameInHand(player) {
  const game = games.inHand(player);
  if (!game) return true;
  const session = new OfflineSession(game);
  const question = {
    title: "Give up your offline game?",
    text: `Dealing ends it with ${howFar(session.view)}. That score is saved.`,
    yes: "Yes, deal",
    no: "Keep it",
  };
  if (!isUntouched(session.view) && !(await ask(question))) return false;
  // Another tab may have played on while the question stood.
  if (JSON.stringify(games.read(game.key)) === JSON.stringify(game))
    session.act({ type: "give_up" });
  return giveUpGameInHand(player);
}
