// After the race: the podium, the full order, and the way to a rematch.
/** @import {Room} from "./room.js" */
/** @import {Entrant} from "./types.js" */
import { element, find, write } from "../dom.js";
import { formatTenths, marked, ordinal } from "../format.js";
import { nameOf, RACE_ENDINGS, SPARE_SEAT } from "./labels.js";
import { startReplays } from "./replays.js";
import { offerIfStuck } from "./stuck.js";

const UNRATED = {
  guest: "you raced as a guest.",
  banned: "staff have taken your account off the leaderboards.",
  bot: "ratings are for people, and this is a bot account.",
  no_rival: "guests and bots have no rating, and you had no rated rival.",
  no_moves: "no rated player made a move.",
  met_enough: "you have had today’s three rated races against each of these rivals.",
};

/** @param {HTMLElement} root @param {Room} room */
export function resultsView(root, room) {
  const rematch = find('[data-part="rematch"]', root);
  const review = find('[data-part="review"]', root, HTMLAnchorElement);
  const unrated = find('[data-part="unrated"]', root);
  let shown = "";

  rematch.onclick = async () => {
    const code = room.me ? (await room.ask("rematch"))?.code : room.race.rematch;
    if (code) goToRematch(code, room);
  };

  function show() {
    const { race, me } = room;
    const { entrants } = race;
    rematch.hidden = !me && !race.rematch;
    write(find("span", rematch), race.rematch ? "Go to the rematch" : "Rematch");
    unrated.hidden = !race.unrated;
    if (race.unrated) write(find("span", unrated), `Not rated: ${UNRATED[race.unrated]}`);
    offerIfStuck(root, room);
    review.hidden = !me;
    if (me) review.href = `/games/${me.game}/review/`;
    if (shown === JSON.stringify(entrants)) return;
    if (!shown) startReplays(find(".replays", root), entrants);
    shown = JSON.stringify(entrants);

    write(find("h1", root), headline(entrants, me));
    find(".podium", root).replaceChildren(...[1, 2, 3].flatMap((rank) => step(rank, entrants)));
    find("tbody", root).replaceChildren(...entrants.map(row));
  }

  return { show };
}

/** @param {string} code @param {Room} room */
export function goToRematch(code, room) {
  location.assign(`/races/${code}/${room.me ? "" : "?watch"}`);
}

/** @param {Entrant[]} entrants @param {Entrant | undefined} me */
function headline(entrants, me) {
  const rank = me?.rank ?? 1;
  const level = entrants.filter((entrant) => entrant.rank === rank);
  if (!me && level.length !== 1) return "A dead heat";
  if (!me) return `${marked(level[0].player, level[0].bot)} won the race`;
  if (level.length > 1) return `You share ${ordinal(rank)} place`;
  return rank === 1 ? "You won the race" : `You came ${ordinal(rank)}`;
}

/** Equal results stand on one step. @param {number} rank @param {Entrant[]} entrants */
function step(rank, entrants) {
  const standing = entrants.filter((entrant) => entrant.rank === rank);
  if (!standing.length) return [];
  const block = element(
    "p",
    { class: "step" },
    element("b", {}, ordinal(rank)),
    `${standing[0].score} placed`,
  );
  return [element("li", { "data-rank": rank }, ...standing.map(nameOf), block)];
}

/** @param {Entrant} entrant */
function row(entrant) {
  const { rank, score, reached_ms, moves, status, you } = entrant;
  const number = (/** @type {unknown} */ value) =>
    element("td", { class: "number" }, String(value));
  const badge = element(
    "span",
    { class: `badge ${status === "won" ? "good" : ""}` },
    RACE_ENDINGS[status],
  );
  return element(
    "tr",
    { class: you ? "you" : "" },
    element("td", {}, String(rank)),
    element("th", { scope: "row" }, nameOf(entrant), ...notesOn(entrant)),
    number(score),
    number(formatTenths(reached_ms ?? 0)),
    number(moves),
    element("td", { class: "wide-only" }, badge),
  );
}

/** @param {Entrant} entrant */
function notesOn({ rating, rating_change: change, held, spare }) {
  const notes = spare ? [SPARE_SEAT] : [];
  if (change !== null) {
    const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
    notes.push(`Rating ${rating?.toLocaleString("en")} (${signed})`);
    if (held) notes.push("Too fast: rated as last");
  }
  return notes.map((note) => element("small", { class: "rating" }, note));
}
