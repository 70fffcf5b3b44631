// Reads what internal/stream/wire writes.

import type { Box } from "../core/link";
import type { plan } from "../core/protocol";

export interface Frame {
  kind: string;
  key: string;
  payload: Uint8Array;
}

/** Rings of x, y, x, y, … as shares of a map's box. */
export type Region = Float32Array[];

export interface ContourMap {
  box: Box;
  undefinedRegion: Region;
  /** Where the loss is above each level, from the lowest level up. */
  bands: Region[];
  levels: number[];
}

const utf8 = new TextDecoder();

class Reader {
  at = 0;
  private readonly view: DataView;
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  byte(): number {
    return this.view.getUint8(this.at++);
  }

  uint32(): number {
    this.at += 4;
    return this.view.getUint32(this.at - 4, true);
  }

  float(): number {
    this.at += 8;
    return this.view.getFloat64(this.at - 8, true);
  }

  /** A long one takes arithmetic, since JavaScript's bit operators stop at 32 bits. */
  varint(): number {
    let value = 0;
    for (let shift = 0; shift < 28; shift += 7) {
      const byte = this.bytes[this.at++] as number;
      value |= (byte & 127) << shift;
      if (byte < 128) return (value >>> 1) ^ -(value & 1);
    }
    for (let scale = 2 ** 28, byte = 128; byte >= 128; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
    }
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  take(count: number): Uint8Array {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }
}

export function splitFrames(message: Uint8Array): Frame[] {
  const reader = new Reader(message);
  const frames: Frame[] = [];
  while (reader.at < message.length) {
    const kind = String.fromCharCode(reader.byte());
    const key = utf8.decode(reader.take(reader.byte()));
    frames.push({ kind, key, payload: reader.take(reader.uint32()) });
  }
  return frames;
}

export function readJSON<T>(frame: Frame): T {
  return JSON.parse(utf8.decode(frame.payload));
}

export function readContours(frame: Frame): ContourMap {
  const reader = new Reader(frame.payload);
  const box: Box = [reader.float(), reader.float(), reader.float(), reader.float()];
  const cells = reader.varint();
  const many = <T>(read: () => T): T[] => Array.from({ length: reader.varint() }, read);
  const ring = (): Float32Array => {
    const points = new Float32Array(2 * reader.varint());
    for (let i = 0, x = 0, y = 0; i < points.length; i += 2) {
      x += reader.varint();
      y += reader.varint();
      points[i] = x / cells;
      points[i + 1] = y / cells;
    }
    return points;
  };
  const [undefinedRegion, bands] = [many(ring), many(() => many(ring))];
  return { box, undefinedRegion, bands, levels: bands.map(() => reader.float()) };
}

/** This many of a loss's top bits give the digits that the page shows. */
const FINE_BITS = 24;
const gapBits = new DataView(new ArrayBuffer(8));
let lastVersion = 0;

/** One run's points, as they arrive. */
export class Path {
  /** x, y and J of each step. */
  points: Float64Array = new Float64Array(0);
  count = 0;
  /** Changes with the points. No two paths share one. */
  version = 0;
  /** Its losses are good to only a digit or two. */
  rough = false;
  ending: plan.Ending | undefined;
  /** The frames of a run on a network, which web/src/network reads. */
  readonly chunks: Frame[] = [];

  x(step: number): number {
    return this.points[3 * step] as number;
  }

  y(step: number): number {
    return this.points[3 * step + 1] as number;
  }

  loss(step: number): number {
    return this.points[3 * step + 2] as number;
  }

  /** Returns x, y and J at a time between steps, or at the end if the run is over by then. */
  at(time: number): [number, number, number] {
    const step = Math.min(Math.floor(time), this.count - 1);
    const next = Math.min(step + 1, this.count - 1);
    const share = next > step ? time - step : 0;
    const between = (from: number, to: number): number => (share ? from + (to - from) * share : from);
    return [
      between(this.x(step), this.x(next)),
      between(this.y(step), this.y(next)),
      between(this.loss(step), this.loss(next)),
    ];
  }

  /** Takes in a chunk. An exact one writes over the draft that came before it. */
  read(frame: Frame): void {
    const reader = new Reader(frame.payload);
    const first = reader.uint32();
    const count = reader.uint32();
    const points = this.grow(first + count);
    if (frame.kind === "P") {
      this.rough = false;
      for (let i = 3 * first; i < 3 * (first + count); i++) points[i] = reader.float();
      return;
    }
    const [originX, originY, grain, floor] = [reader.float(), reader.float(), reader.float(), reader.float()];
    const bits = reader.float();
    const [from, to, unit] = [3 * first, 3 * (first + count), 2 ** (32 - bits)];
    this.rough = bits < FINE_BITS;
    for (const [axis, origin] of [originX, originY].entries()) {
      for (let i = from + axis, grains = 0; i < to; i += 3) {
        grains += reader.varint();
        points[i] = origin + grains * grain;
      }
    }
    for (let i = from + 2, gap = 0; i < to; i += 3) {
      gap += reader.varint();
      gapBits.setUint32(0, gap * unit);
      points[i] = floor + gapBits.getFloat64(0);
    }
  }

  /** Returns the points, for the caller to write up to a count. */
  grow(count: number): Float64Array {
    this.count = Math.max(this.count, count);
    this.version = ++lastVersion;
    if (this.points.length < 3 * count) {
      const larger = new Float64Array(Math.max(3 * count, 2 * this.points.length));
      larger.set(this.points);
      this.points = larger;
    }
    return this.points;
  }
}
