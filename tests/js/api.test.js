import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { post } from "../../static/js/api.js";

test("POSTs take turns until one has brought a session, and then go together", async () => {
  const open = new Map();
  globalThis.document = { cookie: "" };
  Object.defineProperty(globalThis, "navigator", { value: {} }); // As over plain HTTP.
  globalThis.fetch = (path) => new Promise((answer) => open.set(path, answer));
  const answer = async (path, status) => {
    const response = { ok: status === 200, status, json: async () => ({ path }) };
    open.get(path)(response);
    open.delete(path);
    await settled();
    return [...open.keys()];
  };

  const all = Promise.allSettled(["a", "b", "c", "d"].map((path) => post(path)));
  await settled();
  assert.deepEqual([...open.keys()], ["a"]);
  assert.deepEqual(await answer("a", 503), ["b"]);
  assert.deepEqual(await answer("b", 200), ["c", "d"]);
  await answer("d", 200);
  await answer("c", 200);
  const paths = (await all).map(({ value }) => value?.path);
  assert.deepEqual(paths, [undefined, "b", "c", "d"]);
});
