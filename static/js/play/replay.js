// The replay bar: play, pause, step and scrub through a finished game.
/** @import {Table} from "../table/table.js" */
/** @import {Frame} from "../types.js" */
import { spoken } from "../cards.js";
import { find } from "../dom.js";
import { formatTime } from "../format.js";
import { isGameKey } from "../table/keyboard.js";
import { Timeline } from "../timeline.js";

const TICK_MS = 30;
/** A game may have waited days for its player. The viewer need not. */
const LONGEST_WAIT_MS = 15_000;

/** @param {HTMLElement} bar @param {Table} table @param {import("../types.js").Replay} replay */
export function startReplay(bar, table, replay) {
  const timeline = new Timeline(replay);
  const { frames, lastStep } = timeline;
  const slider = find("input", bar, HTMLInputElement);
  const speed = find("select", bar, HTMLSelectElement);
  const toggle = find(".toggle", bar);
  const stopped = new AbortController();
  let step = lastStep;
  let timer = 0;

  /** @param {number} to @param {number} [ms] the time on the clock, if between two steps */
  function show(to, ms) {
    const from = step;
    step = Math.min(Math.max(to, 0), lastStep);
    const frame = frames[step];
    table.present({ ...frame, at_ms: ms ?? frame.at_ms }, timeline.effect(from, step));
    slider.value = String(step);
    slider.ariaValueText = describe(frame);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? run() : 0;
    toggle.ariaLabel = playing ? "Pause the replay" : "Play the replay";
    find("use", toggle, SVGUseElement).setAttribute("href", playing ? "#icon-pause" : "#icon-play");
  }

  function run() {
    if (step === lastStep) show(0);
    let [ms, last] = [frames[step].at_ms, performance.now()];
    return setInterval(() => {
      if (step === lastStep) return setPlaying(false);
      const now = performance.now();
      ms = Math.max(
        ms + (now - last) * Number(speed.value),
        frames[step + 1].at_ms - LONGEST_WAIT_MS,
      );
      last = now;
      show(timeline.stepAt(ms), Math.min(ms, timeline.duration));
    }, TICK_MS);
  }

  /** @param {number} to */
  function seek(to) {
    setPlaying(false);
    show(to);
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => seek(step - 1),
    ArrowRight: () => seek(step + 1),
    Home: () => seek(0),
    End: () => seek(lastStep),
    " ": () => setPlaying(!timer),
  };

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const pressing = event.key === " " && document.activeElement?.matches("button");
    if (!isGameKey(event) || pressing || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  }

  find(".back", bar).onclick = keys.ArrowLeft;
  find(".next", bar).onclick = keys.ArrowRight;
  toggle.onclick = keys[" "];
  slider.oninput = () => seek(slider.valueAsNumber);
  slider.max = String(lastStep);
  addEventListener("keydown", keydown, { signal: stopped.signal });
  seek(lastStep);

  return {
    play() {
      seek(0);
      setPlaying(true);
      toggle.focus();
    },
    toEnd: keys.End,
    stop() {
      setPlaying(false);
      stopped.abort();
    },
  };
}

/** @param {Frame} frame */
function describe({ action, moves, score, at_ms }) {
  const what = action?.card ? spoken(action.card) : (action?.type.replace("_", " ") ?? "deal");
  return `Move ${moves}, ${what}, ${score} placed, ${formatTime(at_ms)}`;
}
