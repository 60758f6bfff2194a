// Starting a practice game from anywhere on a line of the solver's.
/** @import {State} from "../types.js" */
import { ApiError, post } from "../api.js";
import { moveOf } from "../line.js";
import { connect } from "../socket.js";

/**
 * Retry a game from one of its versions, and play some steps from there.
 * @param {string} game @param {number} version @param {string[]} steps
 * @returns {Promise<string>} the new game's id
 */
export async function practise(game, version, steps) {
  /** @type {State} */
  const state = await post("/api/games", { mode: "practice", retry: game, from: version });
  if (steps.length) await playOut(state, steps);
  return state.id;
}

/** @param {State} state @param {string[]} steps @returns {Promise<void>} */
function playOut({ id, version: first }, steps) {
  return new Promise((resolve, reject) => {
    let sent = false;
    /** @param {ApiError} [error] */
    const finish = (error) => {
      socket.close();
      error ? reject(error) : resolve();
    };
    const socket = connect(`/ws/games/${id}/`, {
      onLink(link) {
        if (link !== "online") finish(new ApiError(link, "The connection was lost. Try again.", 0));
      },
      onMessage(told) {
        if (told.type === "rejected") return finish(new ApiError(told.reason, told.message, 0));
        if (told.type === "state" && told.version === first + steps.length) return finish();
        if (sent) return;
        sent = true;
        for (const [n, step] of steps.entries()) {
          const move = moveOf(step);
          socket.send({ type: move ? "move" : "reshuffle", ...move, version: first + n });
        }
      },
    });
  });
}
