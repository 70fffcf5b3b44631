import assert from "node:assert/strict";
import { test } from "node:test";
import { Path } from "../../net/frames";
import { Hops } from "./hops";

/** A panel on which a point's x and J are its pixel. */
const panel = { width: 400, height: 200, pixel: ([x, , loss]) => [x, loss] };

function hopsThrough(xs) {
  const path = new Path();
  path.points = Float64Array.from(xs.flatMap((x) => [x, 0, 100]));
  path.count = xs.length;
  return new Hops(path, panel, 0);
}

test("a run is on the curve at each step, and above it in between, whichever way it goes", () => {
  const hops = hopsThrough([100, 200, 100]);
  const heads = [0, 0.5, 1, 1.5, 2, 9].map((time) => hops.head(time).map(Math.round).join());
  assert.deepEqual(heads, ["100,100", "150,84", "200,100", "150,84", "100,100", "100,100"]);
});

test("a long zigzag has a bounded line", () => {
  const hops = hopsThrough(Array.from({ length: 100_000 }, (_, step) => 200 + 190 * Math.sin(step)));
  assert.ok(hops.line.length / 4 < 10_000, `${hops.line.length / 4} points`);
});
