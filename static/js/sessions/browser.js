// A game that the browser holds and judges by itself. No DOM, and no server.
/** @import {Action, Board, Game, LoggedAction, Replay, Rules, Session} from "../types.js" */
import { Clock } from "../clock.js";
import { gapsFor, needs, parseStep, predict, standing, stepOf, widthOf } from "../rules.js";
import { deal, redeal } from "./seeds.js";

/** The rules forbid an action. The message tells the player why. */
export class IllegalStep extends Error {}

/**
 * @typedef {object} Options
 * @property {(string | LoggedAction)[]} [steps] already played: as text, or those of a `replay`
 * @property {string} [title]
 * @property {boolean} [endless] stays in play when won or stuck, so that any move can be undone
 */

/** @implements {Session} */
export class BrowserSession {
  connection = null;
  /** @type {Action[]} */
  pending = [];
  /** All that has been played, in the form that the server gives it. @type {Replay} */
  replay;
  /** @type {Game} */
  view;
  #seed;
  #endless;
  #clock = new Clock();
  #onChange = () => {};

  /**
   * @param {{seed: string, rules: Rules, board?: Board} | {board: Board}} start a bare board has
   *   no reshuffle. With a seed, a board takes the place of its deal.
   * @param {Options} [options]
   */
  constructor(start, { steps = [], title = "Practice", endless = false } = {}) {
    const isBare = !("seed" in start);
    const rules = isBare
      ? { columns: widthOf(start.board), reshuffles: 0, gaps_follow_runs: false }
      : start.rules;
    const board = isBare ? start.board : (start.board ?? deal(start.seed, rules));
    this.#seed = isBare ? "" : start.seed;
    this.#endless = endless;
    this.replay = { rules, deal: board, actions: [] };
    this.view = this.#judged({
      ...standing(board, rules.reshuffles, []),
      title,
      rules,
      version: 0,
      moves: 0,
      yours: true,
      paused: false,
      can_pause: false,
      has_hints: false,
      hints_allowed: false,
      unranked: "practice",
    });
    for (const step of steps) {
      if (typeof step === "string") this.#take(parseStep(step), this.#lastActedAt);
      else this.#take(/** @type {Action} */ (step), step.at_ms);
    }
    this.#clock.set({ ...this.view, elapsed_ms: this.#lastActedAt });
  }

  get confirmed() {
    return this.view;
  }

  get elapsed() {
    return this.#clock.elapsed;
  }

  /** What has been played, as text: "7D>18", "undo", "reshuffle". */
  get steps() {
    return this.replay.actions.filter(({ type }) => type !== "give_up").map(stepOf);
  }

  /** @param {Action} action @throws {IllegalStep} */
  act(action) {
    this.#take(action, Math.floor(this.elapsed));
    this.#clock.set({ ...this.view, elapsed_ms: this.#lastActedAt });
    this.#onChange();
  }

  /** @param {() => void} onChange */
  listen(onChange) {
    this.#onChange = onChange;
  }

  close() {
    this.#onChange = () => {};
  }

  get #lastActedAt() {
    return this.replay.actions.at(-1)?.at_ms ?? 0;
  }

  /** @param {Action} action @param {number} at_ms */
  #take(action, at_ms) {
    const game = advance(this.view, action, this.#seed);
    const dealt = action.type === "reshuffle" && game.board ? { board: game.board } : {};
    this.replay.actions.push({ ...action, ...dealt, at_ms });
    this.view = this.#judged({ ...game, version: game.version + 1 });
  }

  /** @param {Game} game @returns {Game} */
  #judged(game) {
    return this.#endless && game.status !== "gave_up" ? { ...game, status: "playing" } : game;
  }
}

/** The game after an action.
 * @param {Game} game @param {Action} action @param {string} seed @returns {Game} */
export function advance(game, action, seed) {
  const { board, rules, status, can_undo, reshuffles_left } = game;
  if (!board || status !== "playing") throw new IllegalStep("This game has ended.");
  switch (action.type) {
    case "move":
      if (!board.includes(action.card))
        throw new IllegalStep(`${action.card} is not in this game.`);
      if (gapsFor(board, action.card).includes(action.to)) return predict(game, action);
      throw new IllegalStep(`${needs(action.card)}.`);
    case "undo":
      if (can_undo) return predict(game, action);
      throw new IllegalStep("There is no move to take back.");
    case "reshuffle": {
      if (!reshuffles_left) throw new IllegalStep("There is no reshuffle left.");
      const left = reshuffles_left - 1;
      return {
        ...game,
        ...standing(redeal(board, seed, rules.reshuffles - left, rules), left, []),
      };
    }
    case "give_up":
      return { ...game, status: "gave_up" };
    default:
      throw new IllegalStep(`“${action.type}” is not a step of this game.`);
  }
}
