// Steps, scrubs and plays through a recording, with the controls of partials/stepper.html.
import { find } from "./dom.js";

const TICK_MS = 30;
/** A game may have waited days for its player. The viewer need not. */
const LONGEST_WAIT_MS = 15_000;

/**
 * @callback Show draws a step, and returns what a screen reader is to call it
 * @param {number} step
 * @param {{from: number, ms: number}} how the step shown before, and the recording's own time
 * @returns {string}
 */

/** The times of steps that come at an even pace. @param {number} steps @param {number} [apartMs] */
export function evenly(steps, apartMs = 900) {
  return Array.from({ length: steps + 1 }, (_, step) => step * apartMs);
}

export class Stepper {
  step = 0;
  #times = [0];
  #timer = 0;
  #root;
  #slider;
  #show;

  /** @param {HTMLElement} root @param {Show} show */
  constructor(root, show) {
    this.#root = root;
    this.#show = show;
    this.#slider = find("input", root, HTMLInputElement);
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber);
    find(".back", root).onclick = () => this.seek(this.step - 1);
    find(".next", root).onclick = () => this.seek(this.step + 1);
    find(".toggle", root).onclick = () => this.toggle();
  }

  get last() {
    return this.#times.length - 1;
  }

  get playing() {
    return this.#timer !== 0;
  }

  /** @param {number[]} times of each step, from the first at 0 ms @param {number} [step] */
  load(times, step = 0) {
    this.#times = times;
    this.#slider.max = String(this.last);
    this.step = step;
    this.seek(step);
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.#go(Math.min(Math.max(step, 0), this.last));
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** From the step that shows, or from the start if that is the last. */
  play() {
    this.seek(this.step === this.last ? 0 : this.step);
    const times = this.#times;
    let [ms, tickedAt] = [times[this.step], performance.now()];
    const tick = () => {
      if (this.step === this.last) return this.pause();
      const now = performance.now();
      const speed = Number(this.#root.querySelector("select")?.value ?? 1);
      ms = Math.max(ms + (now - tickedAt) * speed, times[this.step + 1] - LONGEST_WAIT_MS);
      tickedAt = now;
      const step = times.findLastIndex((time) => time <= ms);
      this.#go(step, Math.min(ms, times[this.last]));
    };
    this.#setTimer(setInterval(tick, TICK_MS));
  }

  pause() {
    clearInterval(this.#timer);
    this.#setTimer(0);
  }

  /** @param {number} timer */
  #setTimer(timer) {
    this.#timer = timer;
    const toggle = find(".toggle", this.#root);
    toggle.ariaLabel = timer ? "Pause the replay" : "Play the replay";
    find("use", toggle, SVGUseElement).setAttribute("href", timer ? "#icon-pause" : "#icon-play");
  }

  /** @param {number} step */
  #go(step, ms = this.#times[step]) {
    const from = this.step;
    this.step = this.#slider.valueAsNumber = step;
    this.#slider.ariaValueText = this.#show(step, { from, ms });
  }
}
