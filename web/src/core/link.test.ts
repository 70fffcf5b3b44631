import assert from "node:assert/strict";
import { test } from "node:test";
import { Link } from "./link";

test("a key is set in place, and a default or empty value removes it", () => {
  const link = new Link("view=side&start=1,2&title=A");
  assert.equal(String(link.set("start", "3,4")), "view=side&start=3,4&title=A");
  assert.equal(String(link.set("view", "overlay").set("title", "")), "start=3,4");
  assert.equal(link.get("view"), "overlay");
});

test("what chat programs take for markup is escaped, and reads back the same", () => {
  const link = new Link("").set("f", "(x+1)*y, z: é");
  assert.equal(String(link), "f=%28x%2B1%29%2Ay,%20z:%20%C3%A9");
  assert.equal(new Link(String(link)).get("f"), "(x+1)*y, z: é");
  assert.equal(String(new Link("").set("title", "\uD83D")), "title=%EF%BF%BD");
});

test("keys are kept and dropped by their effects", () => {
  const link = new Link("surface=bowl&start=1,2&rule=a&rule=b&box=0,1,0,1&view=side");
  assert.equal(String(link.numeric()), "surface=bowl&start=1,2&rule=a&rule=b");
  assert.equal(String(link.deleteAll("positional")), "surface=bowl&rule=a&rule=b&view=side");
});

test("a run's value changes in that run alone, and a comma cannot add a key", () => {
  const link = new Link("run=gd,lr:1&run=adam,lr:2&view=side");
  assert.equal(String(link.setRun(1, "lr", 3)), "run=gd,lr:1&run=adam,lr:3&view=side");
  assert.equal(link.setRun(0, "lr", "1,hide:1").getRun(0, "hide"), "");
  assert.deepEqual(link.setRun(0, "lr", "").runs, ["gd", "adam,lr:3"]);
});

for (const [name, before, after, now, want] of [
  ["a later edit stays", "start=1,1", "start=x", "start=x&view=side", "start=1,1&view=side"],
  ["a key changed again stays", "start=1,1", "start=x", "start=2,2", "start=2,2"],
  ["a repeated key comes back whole", "rule=a&rule=b", "rule=a&rule=x", "rule=a&rule=x&f=y", "rule=a&rule=b&f=y"],
  ["a run that has moved is found", "run=gd&run=adam,lr:1", "run=gd&run=adam,lr:x", "run=adam,lr:x", "run=adam,lr:1"],
]) {
  test(`reverting a refused edit: ${name}`, () => {
    assert.equal(String(new Link(now).revert(new Link(before), new Link(after))), want);
  });
}
