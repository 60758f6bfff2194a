import assert from "node:assert/strict";
import { test } from "node:test";
import { lessonIn, perfectRounds, praise } from "../../static/js/play/praise.js";
import { standing } from "../../static/js/rules.js";
import { BOARD } from "./positions.js";
import { boardOf, RULES } from "./vectors.js";

const lost = (board) => ({
  ...standing(board, 0, []),
  status: "stuck",
  moves: 9,
  variant: "mini",
  rules: RULES.mini,
});
const LOSS = lost(BOARD);
const NOTHING = { bests: [], counted_bests: [], best_in: 1, earlier: 0, typical: null };
const lead = (summary) => praise(LOSS, { ...NOTHING, ...summary })[0];

test("a loss leads with the most that can truly be said", () => {
  assert.equal(lead({ bests: ["score"], counted_bests: ["score"] }), "Your best Mini score yet");
  assert.equal(lead({ counted_bests: ["score"] }), "Your best Mini score that counts");
  assert.equal(lead({ best_in: 12 }), "Your best in 12 games");
  assert.equal(lead({ earlier: 5, typical: { score: 5 } }), "1 card above your typical game");
  assert.equal(lead({ earlier: 5, typical: { score: 6 } }), "6 cards placed");
  assert.equal(lead({ best_in: 2, earlier: 2, typical: { score: 1 } }), "6 cards placed");
});

test("with no word from the server, the board speaks", () => {
  assert.deepEqual(praise(LOSS, null), ["6 cards placed", "A run from 2♠ to 5♠"]);
  const rows = BOARD.with(25, "6S").with(26, "7S").with(27, null);
  assert.deepEqual(praise(lost(rows), null), ["One row finished", "8 cards placed"]);
});

test("nothing is made up for a game with no card placed, or no move", () => {
  const bare = boardOf(Array(4).fill("-- -- -- -- -- -- --"));
  assert.deepEqual(praise(lost(bare), NOTHING), []);
  assert.deepEqual(praise({ ...LOSS, moves: 0, reshuffles_left: 3 }, NOTHING), []);
});

test("a win announces each best once", () => {
  const summary = { ...NOTHING, bests: ["time"], counted_bests: ["moves", "time"] };
  assert.deepEqual(praise({ ...LOSS, status: "won" }, summary), [
    "Your fastest Mini win yet",
    "Your shortest Mini win that counts",
  ]);
});

test("only rounds that were proved perfect are called so", () => {
  const of = (...flags) => perfectRounds({ rounds: flags.map((perfect) => ({ perfect })) });
  assert.equal(of(false, false), "");
  assert.equal(of(true, false, true), "Two rounds that nobody could have played better");
});

test("the thing to learn is the moment with the most to gain, and then the shortest", () => {
  const moment = (round, moves, gain) => ({
    round,
    line: Array(moves),
    score: 9 + gain,
    reached: 9,
  });
  const { number, cost } = lessonIn({
    moments: [moment(1, 1, 1), moment(2, 7, 2), moment(4, 3, 2)],
  });
  assert.deepEqual([number, cost], [3, "In round 4, three moves would have placed 2 more cards."]);
  assert.equal(lessonIn({ moments: [] }), null);
});
