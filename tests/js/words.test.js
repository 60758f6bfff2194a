import assert from "node:assert/strict";
import { test } from "node:test";
import { BrowserSession } from "../../static/js/sessions/browser.js";
import { change, gameName, rule, whyDead } from "../../static/js/table/words.js";
import { RULES } from "./vectors.js";

test("the rule names the variant's own highest card", () => {
  assert.match(rule(RULES.addiction), /from 2 to K in/);
  assert.match(rule(RULES.mini), /from 2 to 7 in/);
});

test("a dead gap is blamed on what stands before it", () => {
  assert.deepEqual(
    ["KS", "7D", "8C", null].map((card) => whyDead(card).replace("Nothing can follow ", "")),
    ["a king", "a 7", "an 8", "a gap"],
  );
});

test("a screen reader hears rows and columns of the variant's own width", () => {
  const session = new BrowserSession({ seed: "1", rules: RULES.mini });
  const before = session.view;
  session.act({ type: "move", card: "2D", to: 7 });
  assert.equal(change(before, session.view), "2♦ to row 2, column 1. 3 placed.");
  const jumped = { ...before, board: before.board.toReversed(), moves: 9, score: 0 };
  assert.equal(change(before, jumped), "After 9 moves, 0 placed.");
});

test("practice is named by its level or its typed seed, and no other game is", () => {
  const game = { title: "Practice", unranked: "practice", yours: true, status: "playing" };
  const random = "9f2c".repeat(8);
  assert.deepEqual(
    [
      { difficulty: 1, seed: random },
      { variant: "mini", seed: "abc" },
      { seed: "x".repeat(64) },
      { variant: "relaxed", seed: random },
      { title: "Daily of 3 Mar", unranked: null, difficulty: 2 },
    ].map((details) => gameName({ ...game, ...details })),
    [
      "Practice, Gentle",
      "Practice, Mini, deal abc",
      `Practice, deal ${"x".repeat(19)}…`,
      "Practice, Relaxed",
      "Daily of 3 Mar",
    ],
  );
});
