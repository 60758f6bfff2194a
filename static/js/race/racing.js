// The countdown, then the player's own table with the rivals beside it.
/** @import {Room} from "./room.js" */
import { explain, get } from "../api.js";
import { closeDialogsIn } from "../dialog.js";
import { element, find, write } from "../dom.js";
import { formatTime } from "../format.js";
import { ServerSession } from "../sessions/server.js";
import { Table } from "../table/table.js";
import { Rivals } from "./rivals.js";

const RETRY_MS = 1000;

/** @param {HTMLElement} root @param {Room} room */
export function racingView(root, room) {
  const countdown = find(".countdown", root);
  const table = new Table(find(".table", root), { without: ["hint"] });
  const rivals = new Rivals(find(".table-side", root));
  /** The game that is on the table, or on its way there. @type {string | null} */
  let wanted = null;
  find(".signs", root).prepend(element("span", { class: "audience", hidden: "" }));

  /** @param {string} id */
  async function sitDown(id) {
    try {
      const state = await get(`/api/games/${id}`);
      if (wanted !== id) return;
      table.sit(new ServerSession(state, room.race.minutes * 60_000));
      countdown.hidden = true;
      table.focus();
    } catch (error) {
      table.say(explain(error));
      setTimeout(() => wanted === id && sitDown(id), RETRY_MS);
    }
  }

  function show() {
    const { race, me } = room;
    if (!wanted) table.clear(race.rules);
    rivals.show(
      race.entrants.filter((entrant) => entrant !== me),
      race.rules,
    );
    if (!table.session) {
      table.dashboard.showLink(room.offline ? "offline" : "connecting");
      table.say(room.offline ? "Offline: your cards come when you are back online." : "");
    }
    if (race.game && race.game !== wanted) {
      wanted = race.game;
      sitDown(wanted);
    }
    tick();
  }

  function tick() {
    if (table.session) return;
    const seconds = Math.ceil(room.until(room.race.starts_at) / 1000);
    write(find("b", countdown), seconds > 0 ? String(seconds) : "Go");
    table.dashboard.write("time", formatTime(room.race.minutes * 60_000));
  }

  function hide() {
    closeDialogsIn(root);
    table.clear(room.race.rules);
    wanted = null;
  }

  return { show, tick, hide, celebrated: () => table.celebrated };
}
