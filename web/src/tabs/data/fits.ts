// The answer: each run's fit beside the best one, in the table's own units.

import { text } from "../../core/boot";
import { find, make, setText } from "../../core/dom";
import { brief } from "../../core/format";
import type { Point } from "../../core/link";
import type { inspect } from "../../core/protocol";
import type { Run } from "../../core/store";

const DIGITS = 5;

const body = find("#fits tbody");

function rowOf(name: string, className: string, fit: Point | undefined): HTMLElement {
  const cells = [0, 1].map((i) => make("td", {}, fit ? brief(fit[i] as number, DIGITS) : "–"));
  return make("tr", { className }, make("th", { scope: "row" }, name), ...cells);
}

export function showFits({ best, centre }: inspect.FitReport, fits: inspect.RunFit[], runs: Run[]): void {
  const rows = runs.map(({ label, look, index }) => rowOf(label, `look-${look}`, fits[index]?.fit));
  body.replaceChildren(rowOf(text("fit.best"), "best", best), ...rows);
  const [x = "", y = ""] = centre?.map((mean) => brief(mean, DIGITS)) ?? [];
  setText(find("#fit-remark"), !best ? text("fit.no_best") : centre ? text("fit.centred", { x, y }) : "");
}
