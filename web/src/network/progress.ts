// Reads the chunks of a run on a network into its path, so that the playhead, the rows and the chart work as on a surface.
import { fromBase64 } from "../core/bytes";
import type { plan, training } from "../core/protocol";
import { type Path, readJSON } from "../net/frames";

export interface Picture extends Omit<training.Picture, "cells"> {
  cells: Uint8Array;
}

export interface Progress {
  at: number[];
  testLoss: number[];
  accuracy: number[];
  pictures: Picture[];
}

const progresses = new WeakMap<Path, Progress>();
const nothing = (): Progress => ({ at: [], testLoss: [], accuracy: [], pictures: [] });

export function progressOf(path: Path): Progress {
  return progresses.get(path) ?? nothing();
}

export function decode(picture: training.Picture): Picture {
  return { ...picture, cells: fromBase64(picture.cells) };
}

export function readProgress(path: Path): void {
  for (const frame of path.chunks.splice(0)) {
    const chunk = readJSON<plan.Progress>(frame);
    // The exact run follows its draft, from the start again.
    if (chunk.at[0] === 0) progresses.set(path, nothing());
    const progress = progressOf(path);
    for (const [i, step] of chunk.at.entries()) {
      putLoss(path, progress.at.at(-1) ?? 0, step, chunk.loss[i] as number);
      progress.at.push(step);
    }
    progress.testLoss.push(...chunk.test_loss);
    progress.accuracy.push(...(chunk.test_accuracy ?? []));
    progress.pictures.push(...(chunk.pictures ?? []).map(decode));
    path.ending = chunk.ending ?? path.ending;
  }
}

/** Steps between two measured ones get losses on the straight line of a logarithmic chart. */
function putLoss(path: Path, from: number, to: number, loss: number): void {
  const points = path.grow(to + 1);
  const before = path.loss(from);
  for (let step = from + 1; step < to; step++) {
    const share = (step - from) / (to - from);
    points[3 * step + 2] = before ** (1 - share) * loss ** share;
  }
  points[3 * to + 2] = loss;
}
