// Which lessons are finished. They are kept in the browser first, and sent when they can be. No DOM.
// A player is an account's tag, or "" for a guest.
/** @import {LessonProgress as Progress} from "../protocol.js" */
import { ApiError, get, post } from "../api.js";
import { load, save, watch } from "../storage.js";

const PREFIX = "lessons:";
/** The server's latest word. It is only shown, and never sent back, so it cannot change hands. */
const HEARD = `${PREFIX}heard`;
const unsentKey = (/** @type {string} */ player) => `${PREFIX}unsent:${player}`;

/** @param {string} player @returns {string[]} */
const unsent = (player) => load(unsentKey(player)) ?? [];

/** Whose unsent lessons are this player's: a guest's follow them into an account.
 * @param {string} player */
const formerSelves = (player) => [...new Set(["", player])];

let talking = Promise.resolve();

/** @param {string} player @returns {Progress} */
export function progressOf(player) {
  const heard = load(HEARD);
  const known = heard?.player === player ? heard : { player, lessons: [], won_first_game: false };
  return { ...known, lessons: [...known.lessons, ...formerSelves(player).flatMap(unsent)] };
}

/** @param {() => void} listener */
export function onProgress(listener) {
  watch(PREFIX, listener);
}

/** @param {string} player @param {string} lesson */
export function finish(player, lesson) {
  save(unsentKey(player), [...new Set([...unsent(player), lesson])]);
  return deliver(player);
}

/** Send what is unsent, and forget what was heard of anyone else. Another account's unsent lessons
 * wait until it is back. @param {string} player */
export function deliver(player) {
  if (load(HEARD)?.player !== player) save(HEARD, null);
  return inTurn(async () => {
    for (const self of formerSelves(player)) {
      const lessons = unsent(self);
      if (!lessons.length) continue;
      save(HEARD, await post("/api/lessons/finished", { player: self, lessons }));
      const since = unsent(self).filter((lesson) => !lessons.includes(lesson));
      save(unsentKey(self), since.length ? since : null);
    }
  });
}

/** Hear of what was done on other devices. */
export function refresh() {
  return inTurn(async () => save(HEARD, await get("/api/lessons")));
}

/** One request at a time, so that the latest answer stands. One that fails is made again later.
 * @param {() => Promise<unknown>} talk */
function inTurn(talk) {
  talking = talking.then(talk).then(
    () => {},
    (error) => {
      if (!(error instanceof ApiError)) throw error;
    },
  );
  return talking;
}
