// After the race: the podium, the full order, and the way to a rematch.
/** @import {Room} from "./room.js" */
/** @import {Entrant} from "./types.js" */
import { element, find, write } from "../dom.js";
import { formatTenths, ordinal } from "../format.js";
import { ENDINGS } from "../table/words.js";
import { nameOf } from "./labels.js";
import { startReplays } from "./replays.js";

/** @param {HTMLElement} root @param {Room} room */
export function resultsView(root, room) {
  const rematch = find('[data-part="rematch"]', root);
  const review = find('[data-part="review"]', root, HTMLAnchorElement);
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
    review.hidden = !me;
    if (me) review.href = `/games/${me.game}/review/`;
    if (shown === JSON.stringify(entrants)) return;
    if (!shown) startReplays(find(".replays", root), entrants);
    shown = JSON.stringify(entrants);

    write(find("h1", root), headline(entrants, me));
    find(".podium", root).replaceChildren(...[1, 2, 3].flatMap((rank) => step(rank, entrants)));
    find("tbody", root).replaceChildren(
      ...entrants.map((entrant) => row(entrant, race.kind === "quick")),
    );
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
  if (!me) return level.length === 1 ? `${level[0].player} won the race` : "A dead heat";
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

/** @param {Entrant} entrant @param {boolean} rated */
function row(entrant, rated) {
  const { rank, score, reached_ms, moves, status, you } = entrant;
  const number = (/** @type {unknown} */ value) =>
    element("td", { class: "number" }, String(value));
  const badge = element(
    "span",
    { class: `badge ${status === "won" ? "good" : ""}` },
    ENDINGS[status],
  );
  return element(
    "tr",
    { class: you ? "you" : "" },
    element("td", {}, String(rank)),
    element("th", { scope: "row" }, nameOf(entrant), ...(rated ? ratingOf(entrant) : [])),
    number(score),
    number(formatTenths(reached_ms ?? 0)),
    number(moves),
    element("td", { class: "wide-only" }, badge),
  );
}

/** @param {Entrant} entrant */
function ratingOf({ rating, rating_change: change, held }) {
  if (held) return [element("small", { class: "rating" }, "Unrated: held for its pace")];
  if (change === null) return [];
  const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  const points = rating?.toLocaleString("en");
  return [element("small", { class: "rating" }, `Rating ${points} (${signed})`)];
}
