import assert from "node:assert/strict";
import { test } from "node:test";
import { edgeOf, outlineOf, readRegion } from "./geometry";
import { handlesOf, mover } from "./handles";

const view = [-2, 2, -2, 2];

for (const [within, length] of [
  ["disc,0,0,1", 2 * Math.PI],
  ["disc,1e9,0,1e9", 4],
  ["disc,0,0,9", 0],
  ["diamond,0,0,3", 4 * Math.SQRT2],
  ["box,-9,1,0,0.5", 6.5],
  ["half,1,1,2", 2 * Math.SQRT2],
]) {
  test(`the edge of ${within} has the length that is in view`, () => {
    const sides = edgeOf(outlineOf(readRegion(within), view), view);
    const total = sides.reduce((sum, [p, q]) => sum + Math.hypot(p[0] - q[0], p[1] - q[1]), 0);
    assert.ok(Math.abs(total - length) < 1e-3, String(total));
  });
}

test("what the server will refuse or complete is no region", () => {
  for (const within of ["disc", "disc,1,,2", "disc,0,0,-1", "box,1,0,0,1", "half,0,0,1", "blob,1,1,1", "disc,x,1,1"]) {
    assert.equal(readRegion(within), undefined, within);
  }
});

for (const [within, handle, shift, want] of [
  ["disc,0.1,0,1", "edge", [0.2, 0.004], [0.3, 0, 1]],
  ["box,0.1,0.333,0,1", "edge", [0.2, -1], [0.3, 0.533, -1, 0]],
  ["half,3,4,1", "edge", [1, 1], [3, 4, 8]],
  ["diamond,0,0,1", 0, [0.5, 0.25], [0, 0, 1.75]],
  ["diamond,0,0,1", 0, [-0.5, -0.5], [0, 0, 0.08]],
  ["box,0,1,0,1", 0, [5, 5], [0.92, 1, 0, 1]],
  ["half,1,0,1", 0, [-1.12, -1.12], [0, 1, 0]],
]) {
  test(`dragging ${handle === "edge" ? "the edge" : "a handle"} of ${within} by ${shift}`, () => {
    const region = readRegion(within);
    const grabbed = handle === "edge" ? mover(region, [0, 0]) : handlesOf(region, view)[handle];
    assert.equal(String(grabbed.moved(shift, 0.01)), String(want));
  });
}
