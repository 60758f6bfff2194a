import assert from "node:assert/strict";
import { test } from "node:test";
import { parting } from "../../static/js/challenge/parting.js";

/** A letter stands for a position. */
const game = (letters) => [...letters].map((board) => ({ board: [board], reshuffles_left: 3 }));

for (const [name, one, other, steps] of [
  ["at the start", "abc", "axy", [0, 0]],
  ["not at two moves in another order", "abcdefg", "axcdyzw", [3, 3]],
  ["not at a move that was taken back", "abcdef", "abxbcyzw", [2, 4]],
  ["before the long way round to the same win", "abcdefw", "abcxyzw", [2, 2]],
  ["where one of them stopped", "abcd", "abc", [2, 2]],
  ["never, if they are the same", "abcc", "abc", null],
]) {
  test(`two games part ${name}`, () => assert.deepEqual(parting(game(one), game(other)), steps));
}
