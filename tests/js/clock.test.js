import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock } from "../../static/js/clock.js";
import { formatTenths, formatTime } from "../../static/js/format.js";

/** The clock a second after it was set to 5 s and then told this. */
function secondAfter(state) {
  let now = 777;
  const clock = new Clock(() => now);
  const running = { elapsed_ms: 5000, status: "playing", paused: false };
  clock.set(running);
  clock.set({ ...running, ...state });
  now += 1000;
  return clock.elapsed;
}

test("it runs on from the server's reading", () => {
  assert.equal(secondAfter({ elapsed_ms: 60_000 }), 61_000);
});

test("it stands at the server's reading when paused or ended", () => {
  assert.equal(secondAfter({ elapsed_ms: 4900, paused: true }), 4900);
  assert.equal(secondAfter({ elapsed_ms: 4900, status: "won" }), 4900);
});

test("a slow answer does not turn it back, but a real difference does", () => {
  assert.equal(secondAfter({ elapsed_ms: 4700 }), 6000);
  assert.equal(secondAfter({ elapsed_ms: 2000 }), 3000);
});

test("times read as on a stopwatch", () => {
  const times = [-5, 999, 59_999, 60_000, 3_599_000, 3_847_000, 90_000_000].map(formatTime);
  assert.deepEqual(times, ["0:00", "0:00", "0:59", "1:00", "59:59", "1:04:07", "25:00:00"]);
});

test("from two days on, a time is told in days", () => {
  assert.deepEqual([172_799_900, 172_800_000].map(formatTenths), ["47:59:59.9", "2 days"]);
});
