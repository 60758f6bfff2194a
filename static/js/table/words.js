// What the table says.
/** @import {Card, Game, Rules, State} from "../types.js" */
import { label, rankName } from "../cards.js";
import { isolated, marked, placeOf, plural } from "../format.js";
import { isWon, legalMoves, ranksIn } from "../rules.js";

export const USUAL_VARIANT = "addiction";

/** @param {string} variant */
export const variantName = (variant) => variant[0].toUpperCase() + variant.slice(1);
const LEVELS = ["Gentle", "Medium", "Tricky", "Hard"];
const RANDOM_SEED = /^[0-9a-f]{32}$/;
const LONGEST_SEED = 20;

export const SIGNED_OUT = "You have been signed out. Sign in to go on.";

export const ENDINGS = {
  waiting: "",
  playing: "",
  won: "Won",
  stuck: "Stuck",
  gave_up: "Gave up",
  timed_out: "Timed out",
};

/** The game in one line. @param {Rules} rules */
export function rule({ columns }) {
  const highest = label(ranksIn(columns).slice(-1));
  return `Build each row from 2 to ${highest} in one suit. The gap after 3♦ takes 4♦; a row starts with any 2.`;
}

/** @param {Card | null} before what stands before a dead gap */
export function whyDead(before) {
  const name = before ? rankName(before) : "gap";
  return `Nothing can follow ${name === "8" ? "an" : "a"} ${name}`;
}

/** "Zoë, Practice, Mini, seed abc, won". @param {Game & Partial<State>} game */
export function gameName(game) {
  const { title, variant = USUAL_VARIANT, yours, player, status } = game;
  const parts = [
    !yours && player && marked(player, game.bot),
    title,
    variant !== USUAL_VARIANT && variantName(variant),
    game.unranked === "practice" && sourceOf(game),
    ENDINGS[status].toLowerCase(),
  ];
  return parts.filter(Boolean).join(", ");
}

/** What a practice game was dealt by. A seed that nobody typed would mean nothing.
 * @param {Partial<State>} game */
function sourceOf({ difficulty, seed }) {
  if (difficulty) return LEVELS[difficulty - 1];
  if (!seed || RANDOM_SEED.test(seed)) return "";
  const letters = [...seed];
  if (letters.length > LONGEST_SEED) letters.splice(LONGEST_SEED - 1, Infinity, "…");
  return `deal ${isolated(letters.join(""))}`;
}

/** @param {Game} game */
export function outOfMoves({ board, status }) {
  return !!board && status === "playing" && !legalMoves(board).length && !isWon(board);
}

/** The line under the board, when there is nothing more pressing to say. @param {Game} game */
export function situation(game) {
  const { status, score, moves, reshuffles_left } = game;
  if (status !== "playing")
    return `${ENDINGS[status]}: ${score} placed in ${plural(moves, "move")}`;
  if (game.sealed) return "";
  if (!game.yours) return `You are watching ${marked(game.player ?? "a private player", game.bot)}`;
  if (!outOfMoves(game)) return "";
  return `No move left.${reshuffles_left ? ` ${plural(reshuffles_left, "reshuffle")} to go.` : ""}`;
}

/** What changed, for a screen reader. @param {Game} before @param {Game} now */
export function change(before, now) {
  if (now.paused !== before.paused) return now.paused ? "Paused." : "Resumed.";
  const placed = `${now.score} placed.`;
  if (now.reshuffles_left < before.reshuffles_left)
    return `Reshuffled, ${now.reshuffles_left} left. ${placed}`;
  const [card, another] =
    now.board?.filter((each, slot) => each && each !== before.board?.[slot]) ?? [];
  if (!card || !now.board) return "";
  if (another) return `After ${plural(now.moves, "move")}, ${placed}`;
  const to = now.board.indexOf(card);
  return `${label(card)} to ${placeOf(to, now.rules.columns)}. ${placed}`;
}
