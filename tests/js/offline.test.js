import assert from "node:assert/strict";
import { test } from "node:test";
import { offline } from "../../static/js/sessions/offline.js";

const pending = [{ type: "hint" }, { type: "move" }, { type: "undo" }];

test("an offline win is told that its clock runs on", () => {
  assert.equal(
    offline(pending, { status: "won" }, true),
    "Won, but offline: 2 moves kept, to be sent when you are back online. The clock runs until then.",
  );
});

test("moves that the browser could not store need their page", () => {
  assert.doesNotMatch(offline(pending, { status: "playing" }, true), /Keep this page open/);
  assert.match(offline(pending, { status: "playing" }, false), /Keep this page open/);
});
