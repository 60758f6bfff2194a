import assert from "node:assert/strict";
import { test } from "node:test";
import { score } from "../../static/js/rules.js";
import { BrowserSession } from "../../static/js/sessions/browser.js";
import { finishingLine, playOut } from "../../static/js/table/finish.js";
import { allOf, boardOf } from "./vectors.js";

const TWO_LEFT = boardOf(["2C 3C -- 4D", "2D 3D -- 4C", "2H 3H 4H --", "2S 3S 4S --"]);

test("along every worked game, a finish is offered once the rest only places, and it wins", () => {
  let offers = 0;
  for (const { seed, rules, actions, status } of allOf("games")) {
    const steps = actions.split(" ");
    const session = new BrowserSession({ seed, rules }, { steps });
    const { replay } = session;
    const walk = new BrowserSession({ seed, rules });
    const boards = replay.actions.map((action) => {
      const { board } = walk.view;
      walk.act(action);
      return { board, places: action.type === "move" && walk.view.score > score(board) };
    });
    for (const [step, { board }] of boards.entries()) {
      const line = finishingLine(board);
      if (status === "won" && boards.slice(step).every(({ places }) => places)) assert.ok(line);
      if (!line) continue;
      const rest = new BrowserSession({ board });
      for (const move of line) {
        const before = rest.view.score;
        rest.act({ type: "move", ...move });
        assert.ok(rest.view.score > before);
      }
      assert.equal(rest.view.status, "won");
      offers++;
    }
  }
  assert.ok(offers > 20);
});

test("there is none while a card must first step aside", () => {
  const blocked = boardOf(["2C 3C 4D --", "2D 3D 4C --", "2H 3H 4H --", "2S 3S 4S --"]);
  assert.equal(finishingLine(blocked), null);
});

test("each deuce goes to the row that it can finish", () => {
  const board = boardOf(["-- 3D 4D 2C", "-- 3C 4C 2D", "2H 3H 4H --", "2S 3S 4S --"]);
  assert.deepEqual(finishingLine(board), [
    { card: "2C", to: 4 },
    { card: "2D", to: 0 },
  ]);
});

test("it plays to the win, unless the player takes a move back", async () => {
  for (const undoes of [false, true]) {
    const session = new BrowserSession({ board: TWO_LEFT });
    const played = playOut({ session, act: (action) => session.act(action) }, () => true);
    if (undoes) session.act({ type: "undo" });
    await played;
    assert.deepEqual([session.view.status, session.view.moves], [undoes ? "playing" : "won", 2]);
  }
});
