import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { adopt, deliver } from "../../static/js/offline/delivery.js";
import * as games from "../../static/js/offline/games.js";
import { keepInHand, keptInHand } from "../../static/js/offline/in-hand.js";
import { MOST_STEPS, OfflineSession } from "../../static/js/offline/session.js";
import { parseStep } from "../../static/js/rules.js";
import { keysWith, save } from "../../static/js/storage.js";
import { allOf, RULES } from "./vectors.js";

const DEALT = { player: "", seed: "2", variant: "addiction", rules: RULES.addiction };
const stored = (key, fields) => {
  const game = { key, ...DEALT, steps: [], at_ms: [], ...fields };
  games.write(game);
  return game;
};
const finished = (key, fields) => stored(key, { ended_at: Date.now(), ...fields });
const keysOf = (player) =>
  games
    .gamesOf(player)
    .map(({ key }) => key)
    .sort();

/** The keys that a delivery sends, given the server's answer to each. */
async function sentFor(player, answers = {}) {
  const sent = [];
  globalThis.fetch = async (_, { body }) => {
    const { key } = JSON.parse(body);
    sent.push(key);
    const [status, answer] = answers[key] ?? [201, { id: key }];
    if (!status) throw new TypeError("Failed to fetch");
    return Response.json(answer, { status });
  };
  await deliver(player, () => {});
  return sent;
}

beforeEach(() => {
  Object.assign(globalThis, { document: { cookie: "" }, addEventListener() {} });
  for (const key of keysWith("")) save(key, null);
});

test("each worked game of each variant ends as it should, with a reload half-way", () => {
  for (const { seed, variant, rules, actions, status, moves } of allOf("games")) {
    const steps = actions.split(" ");
    let session = new OfflineSession(
      stored("k", { seed: ` ${seed.toUpperCase()} `, variant, rules }),
    );
    for (const [n, step] of steps.entries()) {
      if (n === steps.length >> 1) session = new OfflineSession(games.read("k"));
      session.act(parseStep(step));
    }
    assert.deepEqual([session.view.status, session.view.moves], [status, moves]);
    assert.deepEqual(games.read("k").steps, steps);
    assert.equal(!!games.inHand(""), status === "playing");
  }
});

test("a game that is given up untouched leaves nothing to send", () => {
  new OfflineSession(stored("k")).act({ type: "give_up" });
  assert.deepEqual(keysOf(""), []);
});

test("past the longest log that can be sent, only a give-up is taken", () => {
  const steps = Array.from({ length: MOST_STEPS }, (_, n) => (n % 2 ? "undo" : "2D>13"));
  const session = new OfflineSession(stored("k", { steps, at_ms: steps.map(() => 0) }));
  const heard = [];
  session.listen((refusal) => heard.push(refusal));
  session.act(parseStep("2D>13"));
  session.act({ type: "give_up" });
  assert.match(heard[0], /3,000 steps/);
  assert.deepEqual([session.view.status, games.read("k").steps.length], ["gave_up", MOST_STEPS]);
});

test("a refused game keeps its reason, is not sent again and blocks no other", async () => {
  for (const key of ["bad", "early", "good"]) finished(key);
  stored("in hand");
  const answers = {
    bad: [400, { reason: "malformed", message: "Step 2 cannot be played." }],
    early: [429, { reason: "too_fast", message: "" }],
  };
  assert.deepEqual(await sentFor("", answers), ["bad", "early", "good"]);
  assert.deepEqual(await sentFor(""), ["early"]);
  assert.deepEqual(keysOf(""), ["bad", "in hand"]);
  assert.equal(games.read("bad").refusal, "Step 2 cannot be played.");
});

test("with no server, nothing is lost", async () => {
  for (const key of ["a", "b"]) finished(key);
  assert.deepEqual(await sentFor("", { a: [0] }), ["a"]);
  assert.deepEqual(await sentFor(""), ["a", "b"]);
});

test("an account's games wait for it, with those of the guest who signed in to it", async () => {
  finished("own", { player: "Zoë" });
  finished("as a guest");
  adopt("Zoë");
  for (const other of ["", "Bob"]) {
    adopt(other);
    assert.deepEqual([keysOf(other), await sentFor(other)], [[], []]);
  }
  assert.deepEqual((await sentFor("Zoë")).sort(), ["as a guest", "own"]);
});

test("a game in hand is kept until it ends, and its clock runs on unless it is paused", (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const game = { id: "a", mode: "classic", yours: true, status: "playing" };
  keepInHand(game, 5000);
  t.mock.timers.tick(1000);
  keepInHand({ ...game, id: "b", mode: "practice", paused: true }, 7000);
  keepInHand({ ...game, id: "watched", yours: false }, 0);
  t.mock.timers.tick(60_000);
  const clocks = () => keptInHand().map(({ id, elapsed_ms }) => [id, elapsed_ms]);
  assert.deepEqual(clocks(), [
    ["b", 7000],
    ["a", 66_000],
  ]);
  keepInHand({ ...game, status: "won" }, 0);
  assert.deepEqual(clocks(), [["b", 7000]]);
});
