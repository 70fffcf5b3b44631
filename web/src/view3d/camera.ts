import { boot } from "../core/boot";
import { clamp, round } from "../core/format";
import type { Link } from "../core/link";

export interface Camera {
  /** Degrees anticlockwise, seen from above. At 0, x runs to the right and y away. */
  turn: number;
  /** Degrees above the floor. */
  tilt: number;
  /** At 1 the block just fits. */
  zoom: number;
}

/** Returns the nearest camera that can be drawn, in no more digits than the eye can tell. */
function tidied({ turn, tilt, zoom }: Camera): Camera {
  const tenths = (degrees: number): number => Math.round(10 * degrees) / 10;
  return {
    turn: tenths(turn - 360 * Math.round(turn / 360)),
    tilt: tenths(clamp(tilt, ...boot.limits.tilt)),
    zoom: round(clamp(zoom, ...boot.limits.zoom), 4),
  };
}

export function readCamera(link: Link): Camera | undefined {
  const [turn = Number.NaN, tilt = Number.NaN, zoom = Number.NaN] = link.numbers("camera");
  return Number.isFinite(turn + tilt + zoom) ? { turn, tilt, zoom } : undefined;
}

export function writeCamera(link: Link, camera: Camera): void {
  const { turn, tilt, zoom } = tidied(camera);
  link.set("camera", [turn, tilt, zoom].join());
}
