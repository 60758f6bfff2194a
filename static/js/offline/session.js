// A game dealt in the browser, kept through reloads and in step with other tabs. No DOM.
/** @import {Action, LoggedAction, Session, State} from "../types.js" */
/** @import {OfflineGame} from "./types.js" */
import { isUntouched, parseStep } from "../rules.js";
import { BrowserSession } from "../sessions/browser.js";
import { cleanSeed, commitment } from "../sessions/seeds.js";
import * as games from "./games.js";

/** As many as the server takes in one request. */
export const MOST_STEPS = 3000;

const TOO_LONG = `An offline game takes ${MOST_STEPS.toLocaleString("en")} steps. You can only give up.`;
const UNSTORED = "This browser has no room to keep the game. Keep this page open.";

/** @implements {Session} */
export class OfflineSession {
  connection = null;
  /** @type {Action[]} */
  pending = [];
  /** @type {State} */
  view;
  #stored;
  #play;
  /** @type {(refusal?: string) => void} */
  #onChange = () => {};
  #closed = new AbortController();

  /** @param {OfflineGame} game */
  constructor(game) {
    this.#stored = game;
    this.#play = replayed(game);
    this.view = stateOf(game, this.#play);
  }

  get confirmed() {
    return this.view;
  }

  get elapsed() {
    return this.#play.elapsed;
  }

  get replay() {
    return this.#play.replay;
  }

  get steps() {
    return this.#play.steps;
  }

  /** @param {Action} action */
  act(action) {
    if (action.type !== "give_up" && this.steps.length >= MOST_STEPS)
      return this.#onChange(TOO_LONG);
    this.#play.act(action);
    const { view, steps, replay } = this.#play;
    const times = replay.actions.map(({ at_ms }) => at_ms);
    this.#stored = {
      ...(games.read(this.#stored.key) ?? this.#stored),
      steps,
      at_ms: times.slice(0, steps.length),
      gave_up_at_ms: times[steps.length],
      ended_at: view.status === "playing" ? undefined : Date.now(),
    };
    const isKept = games.write(this.#stored);
    if (isUntouched(view)) games.forget(this.#stored.key);
    this.view = stateOf(this.#stored, this.#play);
    this.#onChange();
    if (!isKept) this.#onChange(UNSTORED);
  }

  /** The server has taken the game, and has more to say of it. @param {State} state */
  arrived(state) {
    this.view = state;
    this.#onChange();
  }

  /** @param {(refusal?: string) => void} onChange */
  listen(onChange) {
    this.#onChange = onChange;
    games.onChange(() => this.#catchUp(), this.#closed.signal);
  }

  close() {
    this.#closed.abort();
    this.#onChange = () => {};
  }

  /** Another tab may have played on, or ended the game and even sent it. */
  #catchUp() {
    if (this.view.status !== "playing") return;
    const game = games.read(this.#stored.key) ?? {
      ...this.#stored,
      gave_up_at_ms: Math.floor(this.elapsed),
    };
    if (actionsOf(game).length <= this.view.version) return;
    this.#stored = game;
    this.#play = replayed(game);
    this.view = stateOf(game, this.#play);
    this.#onChange();
  }
}

/** @param {OfflineGame} game @returns {LoggedAction[]} */
function actionsOf({ steps, at_ms, gave_up_at_ms }) {
  const actions = steps.map((step, n) => ({ ...parseStep(step), at_ms: at_ms[n] }));
  if (gave_up_at_ms !== undefined) actions.push({ type: "give_up", at_ms: gave_up_at_ms });
  return actions;
}

/** @param {OfflineGame} game */
function replayed(game) {
  const start = { seed: cleanSeed(game.seed), rules: game.rules };
  return new BrowserSession(start, { steps: actionsOf(game), title: "Offline practice" });
}

/** In the form that the server gives a game. @param {OfflineGame} game @param {BrowserSession} play
 * @returns {State} */
function stateOf({ key, seed, variant }, { view, replay }) {
  const isOver = view.status !== "playing";
  return {
    ...view,
    offline: true,
    id: key,
    mode: "practice",
    variant,
    seed: cleanSeed(seed),
    commitment: commitment(cleanSeed(seed)),
    elapsed_ms: replay.actions.at(-1)?.at_ms ?? 0,
    can_restart: !isOver,
    can_retry: isOver,
    can_replay: isOver,
    can_keep_going: view.status === "stuck" && variant === "addiction",
    can_review: false,
    assisted: false,
    has_deadline: false,
    ends_on_deal: false,
    difficulty: null,
    day: null,
    race: null,
    ranks_on: null,
    event_url: null,
  };
}
