// The replay of a finished game, on its own table.
/** @import {Table} from "../table/table.js" */
/** @import {Frame, Replay} from "../types.js" */
import { analysisOfGame } from "../analysis/links.js";
import { spoken } from "../cards.js";
import { find } from "../dom.js";
import { formatTime } from "../format.js";
import { Stepper } from "../stepper.js";
import { gameKey } from "../table/keyboard.js";
import { Timeline } from "../timeline.js";

/** @param {HTMLElement} bar @param {Table} table @param {() => string} id the game's, which
 * an offline one gets late
 * @param {Replay} replay @param {AbortSignal} signal */
export function startReplay(bar, table, id, replay, signal) {
  const analyse = find('[data-offers="analysis"]', bar, HTMLAnchorElement);
  const timeline = new Timeline(replay);
  const { frames, lastStep } = timeline;
  const stepper = new Stepper(bar, (step, { from, ms }) => {
    table.present({ ...frames[step], at_ms: ms }, timeline.effect(from, step));
    analyse.href = analysisOfGame(id(), step);
    return describe(frames[step]);
  });

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => stepper.seek(stepper.step - 1),
    ArrowRight: () => stepper.seek(stepper.step + 1),
    Home: () => stepper.seek(0),
    End: () => stepper.seek(lastStep),
    " ": () => stepper.toggle(),
  };

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const key = gameKey(event);
    if (!keys[key] || (key === " " && document.activeElement?.matches("button"))) return;
    event.preventDefault();
    if (key !== " " || !event.repeat) keys[key]();
  }

  addEventListener("keydown", keydown, { signal });
  signal.addEventListener("abort", () => stepper.pause());
  const times = frames.map(({ at_ms }) => at_ms);
  stepper.load(times, lastStep);
  return stepper;
}

/** @param {Frame} frame */
function describe({ action, moves, score, at_ms }) {
  const what = action?.card ? spoken(action.card) : (action?.type.replace("_", " ") ?? "deal");
  return `Move ${moves}, ${what}, ${score} placed, ${formatTime(at_ms)}`;
}
