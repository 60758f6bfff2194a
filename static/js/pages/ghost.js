// `/ghosts/<id>/`: a practice game beside a recorded one, which runs on the player's game clock.
/** @import {Replay, State} from "../types.js" */

import { explain, get, post } from "../api.js";
import { embedded, find, findAll } from "../dom.js";
import { isolated } from "../format.js";
import { showResult } from "../ghost/result.js";
import { offerToKeepGoing } from "../keep-going.js";
import { Rivals } from "../race/rivals.js";
import { ServerSession } from "../sessions/server.js";
import { sleep } from "../sleep.js";
import { Table } from "../table/table.js";
import { Timeline } from "../timeline.js";
import { toast } from "../toast.js";

const TICK_MS = 100;

/** @type {{ghost: State, replay: Replay, state: State | null}} */
const { ghost, replay, state } = embedded("ghost-race");
const root = find(".table");
const countdown = find(".ghost-countdown");
const result = find(".ghost-result");
const reopen = find("[data-reopens]");
const rivals = new Rivals(find(".table-side"));
const timeline = new Timeline(replay);
const table = new Table(root, {
  without: ["hint", "pause"],
  onConfirmed: () => session && session.confirmed.status !== "playing" && finish(session.confirmed),
});
/** @type {ServerSession | undefined} */
let session;

/** Once the player's game is over, there is no need to wait for the ghost. */
function followGhost() {
  const over = session && session.view.status !== "playing";
  const step = over ? timeline.lastStep : timeline.stepAt(session?.elapsed ?? 0);
  const status = step === timeline.lastStep ? ghost.status : "playing";
  const { rows, score, moves, reshuffles_left } = timeline.frames[step];
  const player = `${isolated(ghost.player ?? "")}’s ghost`;
  const { bot } = ghost;
  rivals.show([{ player, bot, rows, score, moves, reshuffles_left, status }], ghost.rules);
}

function clearTable() {
  session = undefined;
  table.clear(ghost.rules);
  table.dashboard.count(timeline.frames[0]);
  followGhost();
}

/** @param {State} first */
function sitDown(first) {
  session = new ServerSession(first);
  table.sit(session);
  followGhost();
}

/** Without the server's answer there is still a way on. @param {State} run */
async function finish(run) {
  offerToKeepGoing(find("[data-keeps-going]", result), run.id);
  try {
    showResult(result, await get(`/api/ghosts/${ghost.id}/${run.id}`));
  } catch (error) {
    toast(explain(error), "error");
  }
  await table.celebrated;
  if (session?.view.id !== run.id) return;
  find("[data-review]", result, HTMLAnchorElement).href = `/games/${run.id}/review/`;
  reopen.hidden = false;
  openResult();
}

function openResult() {
  result.hidden = false;
  result.focus();
}

function closeResult() {
  result.hidden = true;
  reopen.focus();
}

/** The game is dealt only after the countdown, since its clock runs from the deal.
 * @param {HTMLElement} panel */
async function start(panel) {
  clearTable();
  panel.hidden = true;
  countdown.hidden = false;
  for (const second of "321") {
    countdown.textContent = second;
    await sleep(1000);
  }
  try {
    const run = await post("/api/games", { mode: "practice", retry: ghost.id });
    history.replaceState(null, "", `/ghosts/${ghost.id}/${run.id}/`);
    reopen.hidden = true;
    sitDown(run);
    table.focus();
  } catch (error) {
    toast(explain(error), "error");
    panel.hidden = false;
  }
  countdown.hidden = true;
}

for (const panel of findAll(".overlay:has([data-starts])")) {
  find("[data-starts]", panel).onclick = () => start(panel);
}
reopen.onclick = openResult;
find(".close", result).onclick = closeResult;
result.addEventListener("keydown", ({ key }) => key === "Escape" && closeResult());
setInterval(followGhost, TICK_MS);
if (state) sitDown(state);
else clearTable();
