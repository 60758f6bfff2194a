// The first game is an ordinary practice game, on a Mini deal that is hard to lose.
import { post } from "../api.js";
import { embedded, findAll } from "../dom.js";
import { launch } from "../launch.js";
import { addressOf, isKept, orOffline } from "../offline/installed.js";
import { save } from "../storage.js";

export function offerFirstGame() {
  for (const button of findAll("[data-first-game]")) {
    button.onclick = () => launch(button, () => deal(button.dataset.firstGame));
  }
}

/** @param {string} [seed] */
async function deal(seed) {
  const start = () => post("/api/games", { mode: "practice", variant: "mini", seed });
  const source = { variant: "mini", rules: embedded("mini-rules"), seed };
  const dealt = await orOffline(start, source, isKept());
  if (!dealt) return null;
  const game = "view" in dealt ? dealt.view : dealt;
  save("first-game", game.id); // Its result leads back to the lessons.
  return addressOf(game);
}
