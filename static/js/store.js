// The state that the server confirmed, and the player's actions that it has yet to. No DOM.
/** @import {Action, Rejection, State} from "./types.js" */
import { outcome, runs, score, slide } from "./rules.js";

/** The server did not look at the action, or not yet at the one before it. */
const TRY_AGAIN = ["too_fast", "unavailable", "stale"];

/** @param {Action} action */
const predictable = ({ type }) => type === "move" || type === "undo";

export class Store {
  /** Oldest first. The nth is made on version `confirmed.version + n`.
   * @type {(Action & {id: string})[]} */
  pending = [];
  #sent = 0;
  #lastId = 0;

  /** @param {State} confirmed @param {Action[]} [pending] */
  constructor(confirmed, pending = []) {
    this.confirmed = confirmed;
    for (const action of pending) this.add(action);
  }

  /** The game as it will be when every pending action is confirmed. */
  get view() {
    return this.confirmed.yours ? this.pending.reduce(predict, this.confirmed) : this.confirmed;
  }

  /** The pending action, if any, whose result must be seen before the next is made. */
  get awaited() {
    return this.pending.find((action) => !predictable(action) && action.type !== "hint");
  }

  /** @param {Action} action */
  add(action) {
    this.pending.push({ ...action, id: String(++this.#lastId) });
  }

  /** The messages to send now. What cannot be undone travels alone. */
  takeOutgoing() {
    const barrier = this.pending.findIndex((action) => !predictable(action));
    const ready = this.pending.slice(0, barrier < 0 ? undefined : barrier || 1);
    const messages = ready.map((action, n) => ({ ...action, version: this.confirmed.version + n }));
    const unsent = messages.slice(this.#sent);
    this.#sent = messages.length;
    return unsent;
  }

  /** Take it that nothing pending has arrived. Versions make a second arrival harmless. */
  resend() {
    this.#sent = 0;
  }

  /** @param {State} state @returns {boolean} whether it is news, and not an overtaken state */
  receive(state) {
    const steps = state.version - this.confirmed.version;
    if (steps < 0) return false;
    const expected = this.pending.slice(0, steps).reduce(predict, this.confirmed);
    const foreseen =
      steps === 0 ||
      (steps <= this.pending.length &&
        expected.moves === state.moves &&
        String(expected.board) === String(state.board) &&
        expected.reshuffles_left === state.reshuffles_left);
    this.pending = foreseen && state.status === "playing" ? this.pending.slice(steps) : [];
    this.#sent = Math.min(Math.max(0, this.#sent - steps), this.pending.length);
    // A state lists only the latest moves. Remembering more lets a long undo work offline.
    const longer = foreseen && state.can_undo && expected.trail.length > state.trail.length;
    this.confirmed = longer ? { ...state, trail: expected.trail } : state;
    return true;
  }

  /**
   * Call this after `receive` has seen the rejection's state.
   * @param {Rejection} rejection
   * @returns {"retry" | "dropped" | "settled"} what became of the action
   */
  reject({ reason, reply_to, state }) {
    const index = reply_to ? this.pending.findIndex(({ id }) => id === reply_to) : 0;
    const action = this.pending[index];
    if (!action) return "settled";
    if (reason === "stale" && state && state.version < this.confirmed.version) {
      // The server has gone back, as when a backup is restored, and its word is the last.
      [this.confirmed, this.pending, this.#sent] = [state, [], 0];
      return "dropped";
    }
    // A hint that must wait would hold up the moves behind it.
    if (TRY_AGAIN.includes(reason) && action.type !== "hint") return "retry";
    // Later moves rest on a refused move, but not on a refused hint.
    this.pending.splice(index, action.type === "hint" ? 1 : Infinity);
    this.#sent = Math.min(this.#sent, index);
    return "dropped";
  }
}

/** @param {State} state @param {Action} action @returns {State} */
function predict(state, action) {
  if (!state.board || !predictable(action)) return state;
  const moving = action.type === "move";
  const [from, to] = moving
    ? [state.board.indexOf(action.card), action.to]
    : state.trail.slice(-2).reverse();
  const board = slide(state.board, from, to);
  const trail = moving ? [...state.trail, from, to] : state.trail.slice(0, -2);
  return {
    ...state,
    board,
    trail,
    status: outcome(board, state.reshuffles_left),
    score: score(board),
    rows: runs(board),
    moves: state.moves + 1,
    can_undo: trail.length > 0,
    hint: null,
  };
}
