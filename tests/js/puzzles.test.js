import assert from "node:assert/strict";
import { test } from "node:test";
import { Sitting } from "../../static/js/puzzles/sitting.js";
import * as words from "../../static/js/puzzles/words.js";

const you = { rating: 1300, tries: 9, run: 0, best_earlier_run: 0, daily: null, mistakes_due: 0 };
const board = "2C 3C -- 4C 2D -- 4D 3D 2H 3H 4H -- 2S 3S -- 4S"
  .split(" ")
  .map((card) => (card === "--" ? null : card));
const SOLUTION = ["4C>2", "4S>14"];
const MISS = ["4C>2", "3D>5"];

function sitting(changes = {}) {
  const kinds = { rating: 900, game: null, day: null, first: null };
  return new Sitting({ id: "p", board, goal: 10, moves: 2, you, ...kinds, ...changes });
}

/** Play a line, and take the server's word on it. */
function judged(line, changes = {}, now = sitting()) {
  for (const step of line) now.step(step);
  const solved = line === SOLUTION;
  const first = { line, solved, rating_change: solved ? 12 : -9 };
  const miss = solved ? null : { right: Math.min(line.length, 1), why: "Why not." };
  now.take({ solved, solution: SOLUTION, why: "Why.", miss, first, you, ...changes });
  return now;
}

test("undo is free, and the last move ends the attempt", () => {
  const now = sitting();
  assert.equal(words.headline(now, "rated"), "Place 2 more cards in 2 moves");
  for (const step of ["3D>5", "undo", "4C>2"]) now.step(step);
  assert.deepEqual([now.phase, now.made], ["solving", ["4C>2"]]);
  assert.match(words.remark(now, "rated"), /your last/);
  now.step("4S>14");
  assert.deepEqual([now.phase, words.headline(now, "rated")], ["sending", "Solved!"]);
  assert.equal(words.task({ board, goal: 12, moves: 4 }), "Win in 4 moves");
});

test("a reload keeps the moves, and cannot undo a giving up", () => {
  const now = sitting();
  assert.equal(now.kept, null);
  now.step("3D>5");
  assert.deepEqual(Sitting.from(now.kept), now);
  now.giveUp();
  assert.equal(Sitting.from(now.kept).phase, "sending");
  assert.equal(judged(MISS).kept, null);
});

test("a miss goes back to its slip, and another try is not rated", () => {
  const now = judged(MISS);
  assert.deepEqual([now.made, now.drawn], [["4C>2"], [{ card: "3D", to: 5 }]]);
  assert.deepEqual([words.remark(now, "rated"), words.change(now)], ["Why not.", "−9"]);
  now.restart();
  assert.match(words.remark(now, "rated"), /only for practice/);
  judged(SOLUTION, { first: now.judgement.first }, now);
  assert.deepEqual([now.phase, words.remark(now, "rated")], ["solved", "Why."]);
});

test("giving up shows the solution, which is not judged as it is played", () => {
  const now = judged([]);
  assert.deepEqual([now.phase, now.drawn.length], ["shown", 2]);
  for (const step of SOLUTION) now.step(step);
  assert.deepEqual([now.phase, now.drawn], ["shown", []]);
});

test("a tab that comes second says which try counts", () => {
  const now = judged(SOLUTION, { first: { line: MISS, solved: false, rating_change: -9 } });
  assert.equal(words.remark(now, "rated"), "Why. You had missed it already, and that try counts.");
  assert.equal(words.change(now), "−9");
});

test("a day's puzzle keeps its date past midnight, and tells of the next", () => {
  const now = judged(SOLUTION, {}, sitting({ day: "2030-05-01" }));
  assert.equal(words.caption(now, "daily"), "Daily, 1\u00a0May");
  assert.match(words.remark(now, "daily"), /new day’s puzzle/);
});

test("a run is called a best only when it beats the last", () => {
  const after = (line, run) => judged(line, { you: { ...you, run, best_earlier_run: 3 } });
  const isBest = (now) => words.remark(now, "run").includes("best");
  assert.deepEqual(
    [after(SOLUTION, 3), after(SOLUTION, 4), after(MISS, 3), after(MISS, 5)].map(isBest),
    [false, true, false, true],
  );
  assert.equal(words.headline(after(MISS, 5), "run"), "Run over: 5 solved");
});
