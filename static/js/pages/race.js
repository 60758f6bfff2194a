// `/races/<code>/`: one page that shows whichever view the race and the viewer's seat call for.
/** @import {Race} from "../race/types.js" */
import { embedded, find, findAll, write } from "../dom.js";
import { lobbyView } from "../race/lobby.js";
import { racingView } from "../race/racing.js";
import { goToRematch, resultsView } from "../race/results.js";
import { Room, SEATS } from "../race/room.js";
import { listenForQuickRace } from "../race/starting.js";
import { watchingView } from "../race/watching.js";
import { toast } from "../toast.js";

const TICK_MS = 100;

const title = document.title;
const room = new Room(embedded("race"), changed);
const racing = racingView(find("#racing"), room);
/** @type {Record<string, {show(): void, tick?(): void, hide?(): void}>} */
const views = {
  lobby: lobbyView(find("#lobby"), room),
  racing,
  watching: watchingView(find("#watching"), room),
  results: resultsView(find("#results"), room),
  closed: { show: () => write(find("#closed p"), room.refusal) },
};
let current = "";
/** A winner keeps their board while it celebrates. */
let lingering = false;

function fittingView() {
  const { race, me, refusal } = room;
  if (lingering) return "racing";
  if (race.status === "finished") return "results";
  if (race.status === "lobby") return refusal ? "closed" : "lobby";
  if (me?.status === "waiting" || me?.status === "playing") return "racing";
  return refusal ? "closed" : "watching";
}

function render() {
  const [before, name] = [current, fittingView()];
  current = name;
  if (name !== before) {
    views[before]?.hide?.();
    for (const id of Object.keys(views)) find(`#${id}`).hidden = id !== name;
    scrollTo(0, 0);
  }
  views[name].show();
  if (before && name !== before) find(`#${name} h1`).focus();

  const { watching, status } = room.race;
  // Someone who waits in another tab should see that it is time.
  document.title = (name === "racing" && status !== "finished" ? "Go! " : "") + title;
  for (const sign of findAll(".audience")) {
    write(sign, `${watching} watching`);
    sign.hidden = !watching;
  }
  for (const sign of findAll(".reconnecting")) sign.hidden = !room.offline;
}

/** @param {Race} before */
function changed(before) {
  const { race, me } = room;
  const was = before.entrants.find(({ you, seat }) => you && seat === me?.seat);
  if (race.rematch && !before.rematch) return goToRematch(race.rematch, room);
  if (me?.host && was && !was.host && race.kind !== "quick") toast("You are now the host.");
  if (!me && before.entrants.some(({ you }) => you))
    toast(
      race.removed ? "The host removed you from this race." : "You no longer have a seat here.",
    );
  if (me?.status === "won" && was?.status === "playing") {
    lingering = true;
    racing.celebrated().then(() => {
      lingering = false;
      render();
    });
  }
  render();
}

listenForQuickRace();
setInterval(() => views[current].tick?.(), TICK_MS);
render();

// A link to a lobby is an invitation: following it takes a seat.
const { status, entrants, removed } = room.race;
const watches = removed || new URLSearchParams(location.search).has("watch");
const invited = status === "lobby" && !watches;
if (invited && !room.me && entrants.length < SEATS) room.join();
else room.listen();
