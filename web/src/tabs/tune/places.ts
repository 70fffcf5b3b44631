// Gives each place where runs end a letter and a colour.

import type { Point } from "../../core/link";
import type { sweep } from "../../core/protocol";
import { store } from "../../core/store";
import { blend } from "../../core/theme";

/** Muted hues, since strong colour belongs to the paths. They repeat; letters do not. */
const HUES = ["#3f9fd8", "#e0b030", "#cc6677", "#44aa99", "#8a63d2", "#999933", "#e8833a", "#aa4499"];

/** How strongly a basin tints the plot: little enough to leave contours and paths in front. */
export const TINT = 0.28;

let known: { surface: unknown; points: Point[] } = { surface: undefined, points: [] };

/** Numbers a pass's places so that each keeps its number across runs, passes and viewports of one surface. */
export function numberPlaces({ places, radius }: sweep.BasinPass): number[] {
  if (known.surface !== store.scene?.surface) known = { surface: store.scene?.surface, points: [] };
  return places.map(({ at }) => {
    const found = known.points.findIndex(([x, y]) => Math.hypot(x - at[0], y - at[1]) <= radius);
    return found < 0 ? known.points.push(at) - 1 : found;
  });
}

/** Returns A to Z, then AA, AB and so on. */
export function letterOf(place: number): string {
  return (place < 26 ? "" : letterOf(Math.floor(place / 26) - 1)) + String.fromCharCode(65 + (place % 26));
}

export function hueOf(place: number): number[] {
  const hue = HUES[place % HUES.length] as string;
  return blend(hue, hue, 0);
}

/** The hue of the places that a map had no room to list. */
export const OTHER_HUE: number[] = [128, 128, 128];
