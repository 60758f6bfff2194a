// The traditional face: two corner indices, and pips or a figure between them.
import { element } from "./dom.js";

/** Strokes in a box of 16 by 26. Widening them makes the uprights the thicker, as in print.
 * @type {Record<string, string>} */
const INDICES = {
  A: "M2.5 24.4 7.7 1.6h.6l5.2 22.8M4 17.5h8M-.5 24.4h7m3 0h7",
  2: "M2.7 9C1-1 13.4-.5 13.4 7.5c0 6-10.8 9-10.8 16.9h11V19",
  3: "M3 7V1.6h10L7.5 11c8.5 0 8 13.6.3 13.6q-5.3 0-5.6-6",
  4: "M11 24.4V1.6h-.6L1.6 17.4H16m-9 7h8",
  5: "M14 1.6H4L3 13c4-5 10.6-3 10.6 4.5 0 9-11 9.5-11.4 1.2",
  6: "M13 6.5C12-1.5 2.4-1 2.4 14c0 14 11.2 13 11.2 3.5 0-9-10-9-11.2 0",
  7: "M2.4 7.5V1.6h11.4Q7 13 7 26",
  8: "M8 12.2c-6.5 0-6.5-10.7 0-10.7s6.5 10.7 0 10.7c-7.7 0-7.7 12.3 0 12.3s7.7-12.3 0-12.3",
  9: "M3 19.5c1 8 10.6 7.5 10.6-7.5 0-14-11.2-13-11.2-3.5 0 9 10 9 11.2 0",
  T: "M-1.2 5 1.8 1.6V26M7 13c0-15.3 8.2-15.3 8.2 0S7 28.3 7 13",
  J: "M6 1.6h10m-5 0V18c0 9-9.5 8.5-8.8-1.5",
  Q: "M1.8 13c0-15.2 12.4-15.2 12.4 0S1.8 28.2 1.8 13M6 17c5 0 3 11 10.5 9.5",
  K: "M0 1.6h7.4m-3.7 0v22.8m-3.7 0h7.4m2-22.8h7m-3 0L3.7 15m3.8-4.5 6 13.9m-4 0H17",
};

/** A rank's pips: their size, and their heights in the two side columns and in the centre one.
 * @type {Record<string, [number, number[], number[]]>} */
const PIPS = {
  2: [28, [], [-36, 36]],
  3: [28, [], [-38, 0, 38]],
  4: [20, [-36, 36], []],
  5: [20, [-36, 36], [0]],
  6: [20, [-36, 0, 36], []],
  7: [19, [-39, 0, 39], [-19.5]],
  8: [19, [-39, 0, 39], [-19.5, 19.5]],
  9: [17, [-45, -18, 18, 45], [0]],
  T: [17, [-46, -13, 13, 46], [-29.5, 29.5]],
};

/** @param {string} rank @param {string} suit @param {string} outline the suit's, in a box of 32 */
export function traditionalFace(rank, suit, outline) {
  const index =
    `<svg class="index-rank" viewBox="-1.2 0 18.4 26" preserveAspectRatio="none"><path d="${INDICES[rank]}"/></svg>` +
    `<svg class="index-suit" viewBox="0 0 32 32"><path d="${outline}"/></svg>`;
  const face = element("span", { class: "traditional", "aria-hidden": "true" });
  face.innerHTML = pips(rank, outline) + `<span>${index}</span>`.repeat(2);
  if (!PIPS[rank]) {
    const file = rank === "A" ? "ace" : `courts/${rank}${suit}`;
    face.style.setProperty("--figure", `url(${import.meta.resolve(`../art/${file}.svg`)})`);
  }
  return face;
}

/** Two paths, the second upside down. A transform for each pip would make every frame dearer.
 * @param {string} rank @param {string} outline */
function pips(rank, outline) {
  // An ace has one pip. So has a court card, where its figure will cover it.
  const [size, sides, centre] = PIPS[rank] ?? [34, [], [0]];
  const scale = 32 / size;
  const places = [
    ...sides.flatMap((y) => [-12, 12].map((x) => [x, y])),
    ...centre.map((y) => [0, y]),
  ];
  const halves = ["", ""];
  for (const [x, y] of places)
    halves[Number(y > 0)] += `M${x * scale - 16} ${-Math.abs(y) * scale - 16}${outline}z`;
  const box = [-22, -56, 44, 112].map((length) => length * scale);
  return `<svg class="pips" viewBox="${box}"><path d="${halves[0]}"/><path transform="scale(-1)" d="${halves[1]}"/></svg>`;
}
