// The worked cases that the server's engine is tested on too.
import { readFileSync } from "node:fs";

export const VECTORS = JSON.parse(readFileSync(new URL("../data/vectors.json", import.meta.url)));

export const boardOf = (rows) =>
  rows
    .join(" ")
    .split(" ")
    .map((name) => (name === "--" ? null : name));

export const dealOf = (seed) => boardOf(VECTORS.deals.find((deal) => deal.seed === seed).board);

export function actionOf(text) {
  const [card, to] = text.split(">");
  return to ? { type: "move", card, to: Number(to) } : { type: text };
}

/** The whole games that can be played without knowing the seed. */
export const UNSHUFFLED = VECTORS.games
  .filter(
    (game) => game.reshuffles_left === 3 && VECTORS.deals.some(({ seed }) => seed === game.seed),
  )
  .map((game) => ({
    ...game,
    deal: dealOf(game.seed),
    actions: game.actions.split(" ").map(actionOf),
  }));
