// What went well in a game, and one thing to learn from it. Each line is true of what it is given.
/** @import {Game} from "../types.js" */
/** @import {Debriefing, Feat, Summary} from "./types.js" */
import { label } from "../cards.js";
import { plural } from "../format.js";
import { isUntouched, ranksIn } from "../rules.js";
import { USUAL_VARIANT, variantName } from "../table/words.js";

/** Fewer games than this make no run to be the best of, and no typical score. */
const ENOUGH_GAMES = 3;
const NUMBERS = ["No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"];

/** A best among all of a player's games of one variant, and one among only those that count.
 * @param {string} variant @returns {Record<Feat, string[]>} */
const bestsAt = (variant) => ({
  first_win: [`Your first ${variant} win`, `Your first ${variant} win that counts`],
  score: [`Your best ${variant} score yet`, `Your best ${variant} score that counts`],
  moves: [`Your shortest ${variant} win yet`, `Your shortest ${variant} win that counts`],
  time: [`Your fastest ${variant} win yet`, `Your fastest ${variant} win that counts`],
});

/** "Two rows". @param {number} count @param {string} noun */
const spelt = (count, noun) => plural(count, noun).replace(/\d+/, NUMBERS[count] ?? String(count));

/** The most telling first. There may be none.
 * @param {Game} game @param {Summary | null} summary @returns {string[]} */
export function praise(game, summary) {
  if (isUntouched(game)) return [];
  const bests = summary ? bestsIn(game, summary) : [];
  if (game.status === "won") return bests;
  return [...(bests.length ? bests : amongGames(game, summary)), ...onTheBoard(game)];
}

/** @param {Game} game @param {Summary} summary */
function bestsIn({ variant = USUAL_VARIANT }, { bests, counted_bests }) {
  const words = bestsAt(variantName(variant));
  const feats = new Set([...bests, ...counted_bests]);
  return [...feats].map((feat) => words[feat][bests.includes(feat) ? 0 : 1]);
}

/** One line at most. @param {Game} game @param {Summary | null} summary */
function amongGames({ score }, summary) {
  if (!summary) return [];
  const { best_in, earlier, typical } = summary;
  if (best_in >= ENOUGH_GAMES) return [`Your best in ${best_in} games`];
  if (!typical || earlier < ENOUGH_GAMES || score <= typical.score) return [];
  return [`${plural(score - typical.score, "card")} above your typical game`];
}

/** @param {Game} game */
function onTheBoard({ board, rows, score, rules }) {
  const full = rows.filter((run) => run === ranksIn(rules.columns).length).length;
  const longest = Math.max(...rows);
  const run = board?.slice(rows.indexOf(longest) * rules.columns) ?? [];
  const [first, last] = [run[0], run[longest - 1]];
  const lines = [
    full > 0 && `${spelt(full, "row")} finished`,
    score > 0 && `${plural(score, "card")} placed`,
    !full && longest > 2 && first && last && `A run from ${label(first)} to ${label(last)}`,
  ];
  return lines.filter((line) => typeof line === "string");
}

/** "" unless a search has proved it. @param {Debriefing} debriefing */
export function perfectRounds({ rounds }) {
  const count = rounds.filter(({ perfect }) => perfect).length;
  return count ? `${spelt(count, "round")} that nobody could have played better` : "";
}

/** The moment with the most to gain, and of those the shortest. @param {Debriefing} debriefing */
export function lessonIn({ moments }) {
  const gain = (/** @type {Debriefing["moments"][0]} */ each) => each.score - each.reached;
  const [moment] = moments.toSorted((a, b) => gain(b) - gain(a) || a.line.length - b.line.length);
  if (!moment) return null;
  const moves = spelt(moment.line.length, "move").toLowerCase();
  const cards = plural(gain(moment), "more card");
  return {
    ...moment,
    number: moments.indexOf(moment) + 1,
    cost: `In round ${moment.round}, ${moves} would have placed ${cards}.`,
  };
}
