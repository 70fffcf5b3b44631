import assert from "node:assert/strict";
import { test } from "node:test";
import { Path } from "../net/frames";
import { Trail } from "./trail";

/** A panel on which a point is its own pixel. */
const panel = { width: 200, height: 100, pixel: ([x, y]) => [x, y] };

function trailThrough(points) {
  const path = new Path();
  path.points = Float64Array.from(points.flatMap(([x, y]) => [x, y, 0]));
  path.count = points.length;
  return new Trail(path, panel);
}

globalThis.Path2D = class {
  spelled = "";
  moveTo = (x, y) => (this.spelled += `M${Math.round(x)},${Math.round(y)}`);
  lineTo = (x, y) => (this.spelled += `L${Math.round(x)},${Math.round(y)}`);
};

const pairs = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));

for (const [name, points, time, want] of [
  ["steps in a straight line become one piece", "0,0 10,10 20,20 30,30 30,50", 4, "M0,0L30,30L30,50"],
  ["a step back along the same line is kept", "0,0 50,0 20,0", 2, "M0,0L50,0L20,0"],
  ["the line ends where the run is between steps", "0,0 40,0 40,40", 1.5, "M0,0L40,0L40,20"],
  ["a leap to 1e12 is cut just outside the panel", "100,50 1e12,50", 1, "M100,50L220,50"],
  ["the pen lifts while the run is out of sight", "9,50 900,50 900,60 9,60", 3, "M9,50L220,50M220,60L9,60"],
]) {
  test(name, () => assert.equal(trailThrough(pairs(points)).shape(time).spelled, want));
}

test("100,000 steps that bounce about draw about as much as 10,000", () => {
  const bounces = (length) => Array.from({ length }, (_, i) => [100 + 90 * Math.sin(i), 50 + 40 * Math.sin(2.3 * i)]);
  const [short, long] = [trailThrough(bounces(1e4)), trailThrough(bounces(1e5))];
  assert.ok(long.line.length < 1.5 * short.line.length);
});
