// What the player is told of actions that cannot be sent.
/** @import {Action, State} from "../types.js" */
import { plural } from "../format.js";
import { isMove } from "../rules.js";

/** @type {Partial<Record<Action["type"], string>>} */
const WAITING = { reshuffle: "reshuffle", give_up: "give up", pause: "pause", resume: "resume" };

/** @param {Action[]} pending @param {State} view @param {boolean} stored whether they outlast the page */
export function offline(pending, { status, has_deadline }, stored) {
  const last = pending.findLast(({ type }) => type !== "hint");
  if (!last) return "";
  if (status === "timed_out")
    return "Time is up. Moves that did not reach the server do not count.";
  const when = has_deadline ? "if you are back online in time" : "when you are back online";
  const moves = plural(pending.filter(isMove).length, "move");
  const step = WAITING[last.type];
  const fate = step ? `the game will ${step} ${when}` : `${moves} kept, to be sent ${when}`;
  const lines = [
    `${status === "won" ? "Won, but offline" : "Offline"}: ${fate}.`,
    status !== "playing" && "The clock runs until then.",
    !stored && "Keep this page open.",
  ];
  return lines.filter(Boolean).join(" ");
}
