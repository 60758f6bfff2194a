// Quiet synthesised sounds. Loaded only if they are switched on.
/** @import {Game} from "../types.js" */
import { ranksIn } from "../rules.js";

const audio = new AudioContext();
const PENTATONIC = [0, 2, 4, 7, 9];

/** A soft pluck, so many steps up the scale. @param {number} step */
function pluck(step, delay = 0, seconds = 0.18) {
  const semitones = 12 * Math.floor(step / 5) + (PENTATONIC.at(step % 5) ?? 0);
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, {
    type: "triangle",
    frequency: 262 * 2 ** (semitones / 12),
  });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(0.07, start + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** @param {number[]} steps @param {number} apart @param {number} seconds */
function tune(steps, apart, seconds) {
  for (const [n, step] of steps.entries()) pluck(step, n * apart, seconds);
}

export function playWin() {
  audio.resume();
  tune([0, 2, 3, 5, 7, 8, 10], 0.09, 0.7);
}

/** A run climbs the scale as it grows. @param {Game} before @param {Game} now */
export function playChange(before, now) {
  audio.resume();
  const grown = now.rows.find((run, row) => run > before.rows[row]);
  if (now.status === "won") playWin();
  else if (now.reshuffles_left < before.reshuffles_left) tune([1, -1, 0, -2, -1, -3], 0.06, 0.07);
  else if (grown === ranksIn(now.rules.columns).length) tune([5, 7, 8, 10], 0.08, 0.45);
  else if (grown) pluck(grown - 1, 0, 0.3);
  else pluck(-2, 0, 0.08);
}
