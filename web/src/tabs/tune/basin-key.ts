// The legend of a basin map.

import { text } from "../../core/boot";
import { find, make } from "../../core/dom";
import { brief, snap } from "../../core/format";
import type { sweep } from "../../core/protocol";
import { swatch } from "./cells";
import { hueOf, letterOf, numberPlaces, OTHER_HUE, TINT } from "./places";
import type { Picture } from "./stream";

/** The largest basins are listed, and the rest summed. */
const MOST_LISTED = 8;

const list = find("#basins ul");

function entry(sample: HTMLElement, label: string, share: number): HTMLElement[] {
  if (share <= 0) return [];
  // Rounding must not turn a few into none, or most into all.
  const percent = share < 0.01 ? "<1" : share > 0.99 && share < 1 ? ">99" : Math.round(100 * share);
  const amount = make("span", { className: "share" }, `${percent}%`);
  return [make("li", { className: "key-entry" }, sample, make("span", {}, label), amount)];
}

function tinted(hue: number[], letter = ""): HTMLElement {
  const sample = swatch("place", letter);
  sample.style.background = `rgba(${hue}, ${1.3 * TINT})`;
  return sample;
}

function entriesOf({ pass, cells }: Picture<sweep.BasinPass>): HTMLElement[] {
  const numbers = numberPlaces(pass);
  const shareOf = (code: number): number => cells.filter((cell) => cell === code).length / cells.length;
  const places = pass.places
    .map((place, i) => ({ ...place, number: numbers[i] ?? 0 }))
    .sort((a, b) => b.share - a.share);
  const unlisted = places.splice(MOST_LISTED).reduce((sum, { share }) => sum + share, 0);
  const listed = places
    .sort((a, b) => a.number - b.number)
    .flatMap(({ at, status, share, number }) => {
      const point = at.map((value) => brief(snap(value, pass.radius / 2), 8)).join(", ");
      return entry(tinted(hueOf(number), letterOf(number)), `${text(`tune.${status}`)} (${point})`, share);
    });
  return [
    ...listed,
    ...entry(tinted(OTHER_HUE, "…"), text("tune.elsewhere"), unlisted + shareOf(pass.codes.elsewhere)),
    ...entry(swatch("unsettled"), text("tune.unsettled"), shareOf(pass.codes.unsettled)),
    ...entry(swatch("escaped"), text("tune.escaped"), shareOf(pass.codes.escaped)),
    ...entry(swatch("diverged"), text("tune.diverged"), shareOf(pass.codes.diverged)),
  ];
}

export function showBasinKey(picture: Picture<sweep.BasinPass> | undefined): void {
  list.replaceChildren(...(picture ? entriesOf(picture) : []));
}
