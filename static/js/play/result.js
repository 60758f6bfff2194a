// The words of the panel at the end of a game: what went well, the result beside the player's
// earlier ones, and one thing to learn.
/** @import {State} from "../types.js" */
/** @import {Debriefing, News, Result, Summary} from "./types.js" */
import { element, find, write } from "../dom.js";
import { formatTime, ordinal, plural } from "../format.js";
import { isUntouched } from "../rules.js";
import { localTime } from "../times.js";
import { lessonIn, perfectRounds, praise } from "./praise.js";

const ENDINGS = {
  playing: "",
  won: "You won!",
  stuck: "Stuck: no move left",
  gave_up: "You gave up",
  timed_out: "Timed out",
};

/** What a game can be a part of: the button that leads there, and its name in a sentence.
 * @type {Record<string, {button: string, name: string}>} */
const EVENTS = {
  daily: { button: "The day’s results", name: "this daily" },
  race: { button: "The race", name: "the race" },
  challenge: { button: "The challenge", name: "the challenge" },
  cup: { button: "The cup", name: "the cup" },
};

/** @type {Record<string, string>} */
const UNRANKED = {
  practice: "Practice games are not ranked.",
  assisted: "Not ranked: you took a hint, so the game is assisted.",
  paused: "Not ranked: the clock was paused.",
  late: "Not ranked: it ended late, after the deal had opened to everyone.",
  repeat: "Not ranked: it repeats a deal that your account had already played.",
  held: "Not ranked until staff have checked it, as happens to very fast games.",
  bot: "Not ranked: leaderboards are for people, and this is a bot account.",
  guest: "Guests are not ranked. ",
};

const KEPT = "This one is kept on this device, and joins your history when you are back online.";
const KEPT_LOSS = `${KEPT} Its review comes then.`;

/** @param {HTMLElement} panel @param {State} state @param {News} news */
export function fillResult(panel, state, news) {
  const { summary = null, debriefing, trouble } = news;
  panel.classList.toggle("won", state.status === "won");
  fillHeader(panel, state, summary, debriefing);
  fillTable(panel, state, summary);
  fillAdvice(find(".advice", panel), state, debriefing);
  write(find('[data-offers="event"]', panel), eventOf(state)?.button ?? "");
  write(find('[data-offers="wait"]', panel), awaited(state, summary));
  const kept = state.status === "won" ? KEPT : KEPT_LOSS;
  const remark = state.offline && !isUntouched(state) ? kept : trouble;
  const pace = summary?.pace ? [element("b", {}, summary.pace), " "] : [];
  const words = [...pace, ...standing(state, summary), remark ? ` ${remark}` : ""];
  find(".standing", panel).replaceChildren(...words);
}

/** @param {State} state */
function eventOf({ day, ranks_on }) {
  return day ? EVENTS.daily : EVENTS[ranks_on ?? ""];
}

/** A win is its own headline. A loss gives that place to what went well, if anything did.
 * @param {HTMLElement} panel @param {State} state @param {Summary | null} summary
 * @param {Debriefing | null} [debriefing] */
function fillHeader(panel, state, summary, debriefing) {
  const ending = ENDINGS[state.status];
  const good = praise(state, summary);
  const isWon = state.status === "won";
  const headline = (!isWon && good.shift()) || ending;
  const perfect = debriefing && perfectRounds(debriefing);
  const lines = perfect ? [perfect] : good.slice(0, isWon ? 2 : 1);
  const used = state.rules.reshuffles - state.reshuffles_left;
  const reshuffles = `${used ? plural(used, "reshuffle") : "No reshuffle"} used`;

  write(find("h2", panel), headline);
  write(find(".ending", panel), headline === ending ? reshuffles : `${ending} · ${reshuffles}`);
  const shown = find(".praise", panel);
  if (shown.textContent === lines.map((line) => `${line} `).join("")) return;
  shown.replaceChildren(...lines.flatMap((line) => [element("b", {}, line), " "]));
}

/** @param {HTMLElement} panel @param {State} state @param {Summary | null} summary */
function fillTable(panel, state, summary) {
  const { best, typical, record, is_record } = summary ?? {};
  const earlier = [
    best && is_record ? row("Old best", best) : row("Your best", best && record),
    row("Typical", typical),
  ];
  if (summary && !best) {
    const none = { colspan: 3, rowspan: 2, class: "none" };
    earlier[0].append(element("td", none, "No earlier game that counts"));
  }
  find("tbody", panel).replaceChildren(row("This game", state), ...(state.offline ? [] : earlier));
}

/** @param {string} name @param {Result | null | undefined} result */
function row(name, result) {
  const cells = result ? [result.score, result.moves, formatTime(result.elapsed_ms)] : [];
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name),
    ...cells.map((cell) => element("td", {}, String(cell))),
  );
}

/** @param {HTMLElement} advice @param {State} state @param {Debriefing | null} [debriefing] */
function fillAdvice(advice, { id }, debriefing) {
  const lesson = debriefing && lessonIn(debriefing);
  const [text, link] = [find("p", advice), find(".lesson", advice, HTMLAnchorElement)];
  const moment = lesson ? `#moment-${lesson.number}` : "";
  find(".review", advice, HTMLAnchorElement).href = `/games/${id}/review/${moment}`;
  link.hidden = !lesson;
  if (lesson) {
    link.href = lesson.lesson_url;
    const gist = element("span", { class: "gist" }, `${lesson.gist} `);
    text.replaceChildren(element("b", {}, `To learn: ${lesson.topic}. `), gist, lesson.cost);
  } else if (debriefing) write(text, "A quick look found no easy card that you missed.");
  else if (debriefing === null) write(text, "The review looks for cards that you missed.");
  else write(text, "Looking for one thing to learn…");
}

/** What a deal that is still a secret keeps back. @param {State} state @param {Summary | null} summary */
function awaited(state, summary) {
  const what = state.can_review ? "The best lines come" : "The review comes";
  const opensAt = (state.day || state.ranks_on === "cup") && summary?.opens_at;
  const when = opensAt ? ` on ${localTime(opensAt, "weekday")},` : "";
  return `${what}${when} once ${eventOf(state)?.name ?? "this deal"} is over for everyone.`;
}

/** @param {State} state @param {Summary | null} summary */
function standing(state, summary) {
  const { unranked, ranks_on, event_url, variant, id } = state;
  if (ranks_on === "challenge" && !unranked) return [];
  if (isUntouched(state)) return ["A game without a move is not counted."];
  if (unranked === "guest") {
    const words = document.body.dataset.signUp ?? "Sign up";
    const signUp = element("a", { href: `/accounts/signup/?next=/games/${id}/` }, words);
    return [UNRANKED.guest, signUp, " and this game counts."];
  }
  if (unranked) return [UNRANKED[unranked]];
  if (!summary?.player_rank) return [];
  const [href, name] = event_url
    ? [event_url, "this daily’s leaderboard"]
    : [`/leaderboard/?variant=${variant}`, "the all-time leaderboard"];
  const rank = element("b", {}, ordinal(summary.player_rank));
  const end = summary.is_on_board ? "." : ", with your best game.";
  return ["You are ", rank, " on ", element("a", { href }, name), end];
}
