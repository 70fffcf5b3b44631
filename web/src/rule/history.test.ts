import assert from "node:assert/strict";
import { test } from "node:test";
import { TextHistory } from "./history";

const at = (text: string) => ({ text, from: text.length, to: text.length });

test("typing is one step until it pauses or changes kind", () => {
  const history = new TextHistory();
  history.record(at(""), "insertText", 0);
  history.record(at("a"), "insertText", 100);
  history.record(at("ab"), "insertText", 5000);
  history.record(at("abc"), "deleteContentBackward", 5100);
  assert.deepEqual(history.undo(at("ab")), at("abc"));
  assert.deepEqual(history.undo(at("abc")), at("ab"));
  assert.deepEqual(history.undo(at("ab")), at(""));
  assert.equal(history.undo(at("")), undefined);
  assert.deepEqual(history.redo(at("")), at("ab"));
});

test("a change after an undo drops what could be redone", () => {
  const history = new TextHistory();
  history.record(at("a"));
  history.undo(at("b"));
  history.record(at("a"));
  assert.equal(history.redo(at("c")), undefined);
});
