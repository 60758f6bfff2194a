// A running race from the side, for watchers and for those who have finished.
/** @import {Room} from "./room.js" */
import { find, write } from "../dom.js";
import { formatTime, plural } from "../format.js";
import { isSitesBot, RACE_ENDINGS } from "./labels.js";
import { Rivals } from "./rivals.js";
import { offerIfStuck } from "./stuck.js";

/** @param {HTMLElement} root @param {Room} room */
export function watchingView(root, room) {
  const field = new Rivals(find(".field-of-play", root), "Players");
  const ownGame = find('[data-part="game"]', root, HTMLAnchorElement);

  function show() {
    ownGame.hidden = !room.me;
    if (room.race.game) ownGame.href = `/games/${room.race.game}/`;
    offerIfStuck(root, room);
    field.show(
      room.race.entrants.toSorted((a, b) => b.score - a.score),
      room.race.rules,
    );
    write(find('[data-part="situation"]', root), situation(room));
    tick();
  }

  function tick() {
    const { starts_at, deadline, status } = room.race;
    const counting = status === "countdown";
    write(find("dt", root), counting ? "Starts in" : "Time left");
    write(find("dd", root), formatTime(room.until(counting ? starts_at : deadline) + 999));
  }

  return { show, tick };
}

/** @param {Room} room */
function situation({ race, me }) {
  if (!me) return "You are watching. The cards stay hidden until the race ends.";
  const playing = race.entrants.filter(({ status }) => status === "playing");
  const people = playing.filter((racer) => !isSitesBot(racer)).length;
  const result = `${RACE_ENDINGS[me.status]} with ${me.score} placed in ${plural(me.moves, "move")}.`;
  if (people)
    return `${result} Waiting for ${plural(people, "more player")}; your result stands if you leave.`;
  return playing.length ? `${result} The rest of the race is being played out…` : result;
}
