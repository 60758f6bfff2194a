// The first game is an ordinary practice game, on a Mini deal that is hard to lose.
import { post } from "../api.js";
import { findAll } from "../dom.js";
import { launch } from "../launch.js";
import { save } from "../storage.js";

export function offerFirstGame() {
  for (const button of findAll("[data-first-game]")) {
    button.onclick = () => launch(button, () => deal(button.dataset.firstGame));
  }
}

/** @param {string} [seed] */
async function deal(seed) {
  const { id } = await post("/api/games", { mode: "practice", variant: "mini", seed });
  save("first-game", id); // Its result leads back to the lessons.
  return `/games/${id}/`;
}
