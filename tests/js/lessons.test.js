import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { deliver, finish, progressOf } from "../../static/js/learn/progress.js";
import { keysWith, save } from "../../static/js/storage.js";

/** What reached the server, and who is signed in there. With nobody, the link is down. */
let sent, signedIn;

globalThis.document = { cookie: "" };
globalThis.fetch = async (_, { body }) => {
  if (signedIn === null) throw new TypeError("Failed to fetch");
  sent.push(JSON.parse(body));
  return Response.json({ player: signedIn, lessons: sent.flatMap(({ lessons }) => lessons) });
};

beforeEach(() => {
  [sent, signedIn] = [[], null];
  for (const key of keysWith("lessons:")) save(key, null);
});

test("a guest's unsent lessons show at once, and follow them into an account once", async () => {
  await finish("", "place");
  await finish("", "rows");
  assert.deepEqual(progressOf("").lessons, ["place", "rows"]);
  signedIn = "Ann";
  await Promise.all([deliver("Ann"), deliver("Ann")]);
  assert.deepEqual(sent, [{ player: "", lessons: ["place", "rows"] }]);
  assert.deepEqual(progressOf("Ann").lessons, ["place", "rows"]);
  assert.deepEqual(progressOf("").lessons, []);
});

test("an account's unsent lessons wait for it, and nobody else sees or sends them", async () => {
  await finish("Ann", "king");
  signedIn = "Bob";
  await deliver("Bob");
  assert.deepEqual([sent, progressOf("Bob").lessons], [[], []]);
  signedIn = "Ann";
  await deliver("Ann");
  assert.deepEqual(sent, [{ player: "Ann", lessons: ["king"] }]);
});
