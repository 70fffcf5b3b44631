import assert from "node:assert/strict";
import { test } from "node:test";
import { Path, readContours, readJSON, splitFrames } from "./frames";

const uint32s = (...values) => [...new Uint8Array(Uint32Array.from(values).buffer)];
const floats = (...values) => [...new Uint8Array(Float64Array.from(values).buffer)];
const frame = (kind, ...parts) => ({ kind, key: "", payload: Uint8Array.from(parts.flat()) });

/** Encodes as Go's binary.AppendVarint does. */
function varints(...values) {
  return values.flatMap((value) => {
    const bytes = [];
    let rest = value < 0 ? -2n * BigInt(value) - 1n : 2n * BigInt(value);
    for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
    return [...bytes, Number(rest)];
  });
}

test("a message splits into its frames, also in the middle of a buffer", () => {
  const message = Buffer.from("..H\x02id\x03\0\0\0[7]R\0\0\0\0\0").subarray(2);
  const [header, receipt, ...others] = splitFrames(message);
  assert.deepEqual([header.kind, header.key, readJSON(header)], ["H", "id", [7]]);
  assert.deepEqual([receipt.kind, receipt.key, receipt.payload.length, others], ["R", "", 0, []]);
});

test("chunks join into a path that can be read between steps and past its end", () => {
  const path = new Path();
  path.read(frame("P", uint32s(0, 1), floats(0, 2, 8)));
  path.read(frame("P", uint32s(1, 1), floats(4, 6, 0.1)));
  assert.deepEqual(path.at(0), [0, 2, 8]);
  assert.deepEqual(path.at(0.25).slice(0, 2), [1, 3]);
  assert.deepEqual(path.at(9), [4, 6, 0.1]);
});

test("a draft holds moves of more than 32 bits, and an exact chunk replaces it", () => {
  const path = new Path();
  // The top 24 bits of 2.0 are 0x400000, and of 1.0 0x3ff000.
  path.read(
    frame("D", uint32s(0, 2), floats(1, 1, 0.5, 10, 24), varints(2, 2 ** 40, -3, -(2 ** 40), 0x400000, -0x1000)),
  );
  assert.deepEqual(path.at(0), [2, -0.5, 12]);
  assert.deepEqual(path.at(1), [2 + 2 ** 39, -0.5 - 2 ** 39, 11]);
  const { version } = path;
  path.read(frame("P", uint32s(0, 1), floats(2.1, -0.4, 12.3)));
  assert.deepEqual([path.at(0), path.count], [[2.1, -0.4, 12.3], 2]);
  assert.notEqual(path.version, version);
});

test("contours are rings in shares of their box", () => {
  const [cells, undefinedRings, bands, rings, points] = [8, 0, 1, 1, 2];
  const counts = varints(cells, undefinedRings, bands, rings, points);
  assert.deepEqual(readContours(frame("C", floats(0, 1, 2, 3), counts, varints(4, 8, -2, -4), floats(0.7))), {
    box: [0, 1, 2, 3],
    undefinedRegion: [],
    bands: [[Float32Array.of(0.5, 1, 0.25, 0.5)]],
    levels: [0.7],
  });
});
