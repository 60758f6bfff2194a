// Before the start: who is in, and the host's controls.
/** @import {Room} from "./room.js" */
/** @import {Entrant} from "./types.js" */
import { ask, withdrawQuestions } from "../dialog.js";
import { element, find, findAll, icon, write } from "../dom.js";
import { marked, plural } from "../format.js";
import { isSitesBot, nameOf, SPARE_SEAT } from "./labels.js";
import { SEATS } from "./room.js";

const OFFER_BOT_AFTER_MS = 10_000;

/** @param {HTMLElement} root @param {Room} room */
export function lobbyView(root, room) {
  const part = (/** @type {string} */ name) => find(`[data-part="${name}"]`, root);
  const variant = find('[name="variant"]', root, HTMLSelectElement);
  const minutes = find('[name="minutes"]', root, HTMLSelectElement);
  const listed = find('[name="public"]', root, HTMLInputElement);
  let shownSeats = "";

  /** @param {object} change */
  async function configure(change) {
    if (!(await room.ask("settings", change))) show();
  }

  variant.onchange = () => configure({ variant: variant.value });
  minutes.onchange = () => configure({ minutes: Number(minutes.value) });
  listed.onchange = () => configure({ public: listed.checked });
  part("join").onclick = () => room.join();
  part("leave").onclick = () => room.leave();
  part("start").onclick = async () => {
    part("start").ariaBusy = "true";
    await room.ask("start");
    part("start").ariaBusy = null;
  };
  for (const button of findAll("[data-strength]", root)) {
    button.onclick = () => addBot(button.dataset.strength);
  }

  /** A quick race offers one bot, however slowly the server answers. @param {string} [strength] */
  async function addBot(strength) {
    const offer = part("bots");
    if (offer.ariaBusy) return;
    if (room.race.kind === "quick") offer.ariaBusy = "true";
    await room.ask("bots", { strength });
    offer.ariaBusy = null;
  }

  function show() {
    const { race, me } = room;
    const { entrants } = race;
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const runs = !!me?.host && race.kind !== "quick";
    part("join").hidden = !!me || race.removed || entrants.length === SEATS;
    part("leave").hidden = !me;
    part("start").hidden = part("settings").hidden = !runs;
    part("start").ariaDisabled = String(entrants.length < 2);
    write(part("count"), `${entrants.length} of ${SEATS}`);
    write(part("clock"), plural(race.minutes, "minute"));
    variant.value = race.variant;
    write(part("variant"), variant.selectedOptions[0].text);
    part("variant").setAttribute("href", `/rules/#${race.variant}`);
    minutes.value = String(race.minutes);
    listed.checked = race.public;

    if (shownSeats !== JSON.stringify(entrants)) {
      shownSeats = JSON.stringify(entrants);
      part("seats").replaceChildren(...entrants.map((entrant) => seatOf(entrant, room)));
    }
    tick();
    // Taking a seat, or the last one, or removing a player takes away the button that did it.
    if (focused && !focused.checkVisibility()) find("h1", root).focus();
  }

  function tick() {
    const { race, me } = room;
    const waited = race.entrants.length === 1 && -room.until(race.touched_at) >= OFFER_BOT_AFTER_MS;
    const wanted = race.kind === "quick" ? waited : race.entrants.length < SEATS;
    part("bots").hidden = !(me?.host && wanted);
    write(part("situation"), situation(room));
  }

  return { show, tick, hide: withdrawQuestions };
}

/** @param {Entrant} entrant @param {Room} room */
function seatOf(entrant, room) {
  const { player, you, spare, host, link } = entrant;
  const quick = room.race.kind === "quick";
  const badges = [
    [you, "You", "good"],
    [spare, SPARE_SEAT, "good"],
    [host && !quick, "Host", "gold"],
    [link === "lost" && !you && !spare, "Away", "warning"],
  ].flatMap(([holds, text, tone]) =>
    holds ? [element("span", { class: `badge ${tone}` }, String(text))] : [],
  );
  const item = element("li", {}, nameOf(entrant), ...badges);
  if (spare || (room.me?.host && !you && (isSitesBot(entrant) || !quick))) {
    const label = spare ? "Give up your second seat" : `Remove ${player}`;
    const attributes = { class: "button quiet square", "aria-label": label, title: label };
    const button = item.appendChild(element("button", attributes, icon("close")));
    button.onclick = () => remove(entrant, room);
  }
  return item;
}

/** @param {Entrant} entrant @param {Room} room */
async function remove({ player, seat, bot, spare }, room) {
  const question = {
    title: `Remove ${marked(player, bot)}?`,
    text: "They can watch this race, but cannot join it again.",
    yes: "Remove",
    danger: true,
  };
  if (!(isSitesBot({ bot }) || spare || (await ask(question)))) return;
  // Someone else may have taken the seat while the question was open.
  if (room.race.entrants.some((each) => each.seat === seat && each.player === player))
    room.ask("remove", { seat });
}

/** What everyone is waiting for. @param {Room} room */
function situation(room) {
  const { race, me } = room;
  const { entrants, countdown_at } = race;
  if (race.removed) return "The host removed you from this race, so you are watching.";
  if (!me && entrants.length === SEATS) return "This race is full, so you are watching.";
  if (countdown_at) {
    const seconds = Math.ceil(room.until(countdown_at) / 1000);
    return seconds > 0 ? `Starting in ${seconds}…` : "Starting…";
  }
  if (race.kind === "quick") return "Waiting for a rival…";
  const host = entrants.find((entrant) => entrant.host);
  if (!me?.host) return `Waiting for ${marked(host?.player ?? "", host?.bot)} to start.`;
  return entrants.length < 2 ? "Invite a friend or add a bot." : "Start when everyone is in.";
}
