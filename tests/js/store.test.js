import assert from "node:assert/strict";
import { test } from "node:test";
import { legalMoves, slide } from "../../static/js/rules.js";
import { Store } from "../../static/js/store.js";
import { boardOf, UNSHUFFLED } from "./vectors.js";

const WIN = UNSHUFFLED.find(({ status }) => status === "won");
const MOVES = WIN.actions;
const dealt = (board = WIN.deal) => ({
  version: 0,
  status: "playing",
  yours: true,
  board,
  moves: 0,
  reshuffles_left: 3,
  trail: [],
  can_undo: false,
});

/** The server's state after these moves. Like the real one, it lists only the latest twenty. */
function stateAfter(moves) {
  let state = dealt();
  for (const { card, to } of moves) {
    const from = state.board.indexOf(card);
    const [board, trail] = [slide(state.board, from, to), [...state.trail, from, to].slice(-40)];
    state = {
      ...state,
      board,
      trail,
      version: state.version + 1,
      moves: state.moves + 1,
      can_undo: true,
    };
  }
  return state;
}

const sent = (store) => store.takeOutgoing().map(({ type, version }) => `${type}@${version}`);

for (const game of UNSHUFFLED) {
  test(`game ${game.seed} is predicted to its recorded end`, () => {
    const { view } = new Store(dealt(game.deal), game.actions);
    assert.deepEqual(
      [view.board, view.status, view.score, view.moves],
      [boardOf(game.board), game.status, game.score, game.moves],
    );
  });
}

test("moves go out at once, each once, on the version that it will meet", () => {
  const store = new Store(dealt(), MOVES.slice(0, 2));
  assert.deepEqual(sent(store), ["move@0", "move@1"]);
  store.add({ type: "undo" });
  store.receive(stateAfter(MOVES.slice(0, 1)));
  assert.deepEqual(sent(store), ["undo@2"]);
  assert.deepEqual(sent(store), []);
  assert.deepEqual([store.view.board, store.view.moves], [stateAfter(MOVES.slice(0, 1)).board, 3]);
});

test("after a lost link, only what did not arrive is sent again", () => {
  const store = new Store(dealt(), MOVES.slice(0, 4));
  sent(store);
  store.resend();
  store.receive(stateAfter(MOVES.slice(0, 2)));
  assert.deepEqual(sent(store), ["move@2", "move@3"]);
});

test("another tab's move drops all that was predicted", () => {
  const store = new Store(dealt(), MOVES.slice(0, 3));
  const theirs = stateAfter([legalMoves(WIN.deal).find(({ card }) => card !== MOVES[0].card)]);
  store.receive(theirs);
  assert.deepEqual([store.view, sent(store)], [theirs, []]);
});

test("an overtaken state is ignored", () => {
  const store = new Store(stateAfter(MOVES.slice(0, 2)));
  assert.equal(store.receive(dealt()), false);
  assert.equal(store.view.version, 2);
});

test("a game that ended by the clock drops what was pending", () => {
  const store = new Store(dealt(), MOVES.slice(0, 2));
  store.receive({ ...dealt(), status: "timed_out" });
  assert.deepEqual([store.view.moves, store.pending], [0, []]);
});

for (const type of ["reshuffle", "give_up", "hint", "pause"]) {
  test(`${type} waits until nothing else is in flight`, () => {
    const store = new Store(dealt(), [MOVES[0], { type }]);
    assert.deepEqual(sent(store), ["move@0"]);
    store.receive(stateAfter(MOVES.slice(0, 1)));
    assert.deepEqual(sent(store), [`${type}@1`]);
  });
}

test("a reshuffle is not sent into a game that another tab has changed", () => {
  const store = new Store(dealt(), [{ type: "reshuffle" }]);
  store.receive(stateAfter(MOVES.slice(0, 1)));
  assert.deepEqual(sent(store), []);
});

test("a move made while a hint is awaited shows at once, and outlives its refusal", () => {
  const store = new Store(dealt(), [{ type: "hint" }, MOVES[0]]);
  const [hint, ...more] = store.takeOutgoing();
  assert.deepEqual([more, store.view.moves, store.awaited], [[], 1, undefined]);
  assert.equal(store.reject({ reason: "too_fast", reply_to: hint.id }), "dropped");
  assert.deepEqual(sent(store), ["move@0"]);
});

for (const reason of ["too_fast", "unavailable"]) {
  test(`${reason} loses nothing, though the next move then comes back stale`, () => {
    const store = new Store(dealt(), MOVES.slice(0, 2));
    const [first, second] = store.takeOutgoing();
    assert.equal(store.reject({ reason, reply_to: first.id }), "retry");
    assert.equal(store.reject({ reason: "stale", reply_to: second.id }), "retry");
    store.resend();
    assert.deepEqual(sent(store), ["move@0", "move@1"]);
  });
}

test("a server restored to an earlier version is believed", () => {
  const store = new Store(stateAfter(MOVES.slice(0, 5)), [MOVES[5]]);
  const [{ id }] = store.takeOutgoing();
  assert.equal(store.reject({ reason: "stale", reply_to: id, state: dealt() }), "dropped");
  assert.deepEqual([store.view, sent(store)], [dealt(), []]);
});

test("a refused move takes the later ones with it", () => {
  const store = new Store(dealt(), MOVES.slice(0, 3));
  const [, second, third] = store.takeOutgoing();
  assert.equal(store.reject({ reason: "illegal", reply_to: second.id }), "dropped");
  assert.equal(store.reject({ reason: "stale", reply_to: third.id }), "settled");
  assert.equal(store.view.moves, 1);
});

test("undo is predicted further back than a state's trail goes", () => {
  const store = new Store(dealt(), MOVES.slice(0, 30));
  store.receive(stateAfter(MOVES.slice(0, 30)));
  for (let n = 0; n < 30; n++) store.add({ type: "undo" });
  assert.deepEqual([store.view.board, store.view.can_undo], [WIN.deal, false]);
});

test("unsent moves are kept but not shown while the player is signed out", () => {
  const store = new Store(dealt(), MOVES.slice(0, 2));
  store.receive({ ...dealt(), yours: false });
  assert.equal(store.view.moves, 0);
  store.receive(dealt());
  assert.equal(store.view.moves, 2);
});
