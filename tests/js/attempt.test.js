import assert from "node:assert/strict";
import { test } from "node:test";
import { movesOf } from "../../static/js/line.js";
import { isTheLine, judge, postMortem } from "../../static/js/review/attempt.js";
import { ideaAt } from "../../static/js/review/lines.js";

const CARDS = "2C 3C -- 4D  2D 3D 4H 4C  -- 3H -- 2H  2S 3S -- 4S";
const board = CARDS.split(/ +/).map((name) => (name === "--" ? null : name));
/** Six are placed. 2♥ places two more, and 4♣ and 4♠ one each. */
const goal = { board, line: ["2H>8", "4C>2"], score: 9, reached: 7 };

test("any line that reaches the goal in time solves a moment", () => {
  assert.equal(judge(goal, movesOf(["2H>8"])), "trying");
  for (const line of [goal.line, ["4C>2", "2H>8"], ["4S>14", "2H>8"]]) {
    assert.equal(judge(goal, movesOf(line)), "solved");
    assert.equal(isTheLine(goal, movesOf(line)), !line.includes("4S>14"));
  }
});

test("a try fails when its moves are used up, and may still get there late", () => {
  assert.equal(judge(goal, movesOf(["4C>2", "4S>14"])), "failed");
  assert.equal(judge(goal, movesOf(["4C>2", "4S>14", "2H>8"])), "late");
});

test("a failed try is told what it did achieve, and which move lost the goal", () => {
  assert.equal(
    postMortem(goal, movesOf(["4C>2", "4S>14"])),
    "Close! 8 placed beats the game’s 7, and 9 can be done. " +
      "Your first move was right. It slipped away with 4♠.",
  );
  assert.equal(
    postMortem(goal, movesOf(["2S>8", "4C>2"])),
    "Not this time: that makes 6. Try another first move than 2♠.",
  );
});

test("each step of a long line belongs to one idea", () => {
  const ideas = [
    { moves: 2, why: "first" },
    { moves: 1, why: "second" },
  ];
  const found = [0, 1, 2, 3].map((step) => ideaAt({ ideas }, step)?.why);
  assert.deepEqual(found, ["first", "first", "second", undefined]);
});
