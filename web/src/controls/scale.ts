import { clamp, round, snap } from "../core/format";

/** How a slider's travel maps to values: a param.Slider. */
export interface Scale {
  scale: string;
  from: number;
  to: number;
  /** The very start of a logarithmic slider means 0. */
  zero?: boolean;
  whole?: boolean;
}

/** The closest to 1 that a near-one slider can tell from it. */
const NEAREST_GAP = 1e-9;

function warp(scale: string, value: number): number {
  if (scale === "log") return Math.log(value);
  return scale === "near-one" ? -Math.log(Math.max(NEAREST_GAP, 1 - value)) : value;
}

/** Returns how far along a value is, from 0 to 1. */
export function shareOf({ scale, from, to }: Scale, value: number): number {
  return clamp((warp(scale, value) - warp(scale, from)) / (warp(scale, to) - warp(scale, from)), 0, 1) || 0;
}

/** Returns the value a share of the way along, in no more digits than the slider can resolve. */
export function valueAt({ scale, from, to, zero, whole }: Scale, share: number): number {
  if (share <= 0 || share >= 1) return share >= 1 ? to : zero ? 0 : from;
  const warped = warp(scale, from) + share * (warp(scale, to) - warp(scale, from));
  if (scale === "near-one") return snap(1 - Math.exp(-warped), Math.exp(-warped) / 100);
  const value = scale === "log" ? round(Math.exp(warped), 3) : snap(warped, (to - from) / 100);
  return whole ? Math.round(value) : value;
}

/** Returns the scale stretched to hold a value that a link has put past its usual range. It never reaches 0, or 1, that way. */
export function widened(scale: Scale, value: number): Scale {
  if (!Number.isFinite(value) || (scale.scale === "log" && value <= 0) || (scale.scale === "near-one" && value >= 1))
    return scale;
  return { ...scale, from: Math.min(scale.from, value), to: Math.max(scale.to, value) };
}
