import assert from "node:assert/strict";
import { test } from "node:test";
import { score } from "../../static/js/rules.js";
import { Coach } from "../../static/js/table/coach.js";
import { after, BOARD, moves } from "./positions.js";

const AIM = { card: "4D", home: 9, blocker: "3C", further: 0 };
const IDEA = {
  type: "move",
  kind: "idea",
  line: ["3C>1", "3D>8", "4D>9"],
  score: score(BOARD) + 3,
  aim: { ...AIM, goal: "Get 4♦ home", why: "Get 4♦ home: 3♣ is in the way." },
  means: { cards: ["3D"], why: "Mind 3♦." },
};

const game = (board, more) => ({
  board,
  score: score(board),
  status: "playing",
  yours: true,
  rules: { columns: 7 },
  ...more,
});

/** A coach that has been given a hint, and a way to hear it after some moves. */
function hinted(hint) {
  const [coach, confirmed] = [new Coach(), game(BOARD, { version: 1, hint })];
  const advice = (played) => coach.advise(confirmed, played ? game(after(played)) : confirmed);
  advice();
  return { coach, advice };
}

test("an idea gives its aim first, and keeps its moves back even as they are found", () => {
  const { coach, advice } = hinted(IDEA);
  assert.equal(advice().text, "Get 4♦ home: 3♣ is in the way. Press Hint again for the 3 moves.");
  assert.equal(advice().spoken, "Its home is row 2, column 3.");
  assert.equal(advice("3C>1").text, "Get 4♦ home. Press Hint again for the 2 moves.");
  assert.deepEqual([advice("3C>1").moves, coach.rest], [[], moves("3D>8 4D>9")]);
});

test("its chain shortens, and says nothing that a move has made untrue", () => {
  const { coach, advice } = hinted(IDEA);
  coach.showMoves();
  assert.deepEqual(
    ["", "3C>1", "3C>1 3D>8"].map(advice).map(({ text, first }) => [first, text]),
    [
      [1, "3 moves place 3 cards. Mind 3♦."],
      [2, "2 more moves place 2 cards. Mind 3♦."],
      [3, "1 more move places 1 card. Get 4♦ home."],
    ],
  );
  assert.equal(advice("3C>1 3D>8 4D>9"), null);
  assert.deepEqual([advice("6S>25"), coach.rest], [null, []]);
});

test("an idea that only prepares says so, and owns up to the cards that it gives up", () => {
  const far = { ...IDEA, aim: { ...IDEA.aim, further: 4 }, score: score(BOARD) - 2 };
  const { coach, advice } = hinted(far);
  assert.match(advice().text, /the first 3 of 7 moves\.$/);
  coach.showMoves();
  assert.match(advice().text, /^3 moves give up 2 cards, for now\./);
  assert.match(advice("3C>1 3D>8 4D>9").text, /^The way is prepared\./);
});

test("after a step of a win, Hint asks for the next", () => {
  const { coach, advice } = hinted({ type: "move", card: "3C", to: 1, why: "wins in 9 moves" });
  assert.equal(advice().text, "Move 3♣: wins in 9 moves");
  assert.deepEqual([advice("3C>1"), coach.kind], [null, "win"]);
});
