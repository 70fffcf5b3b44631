import { Canvas } from "../../core/canvas";
import { find, findAll, make, setText, show } from "../../core/dom";
import { brief } from "../../core/format";
import type { Point } from "../../core/link";
import type { inspect } from "../../core/protocol";
import { store } from "../../core/store";
import { curveParts } from "./curve";
import { partsOf } from "./report";
import { drawDot, drawLine, drawLookAhead, drawScale } from "./strokes";

let look = 0;

const entries = findAll("[data-legend]").map((item) => {
  const element = make("canvas", { ariaHidden: "true" });
  item.prepend(element);
  return { item, part: item.dataset.legend ?? "", canvas: new Canvas(element, drawSamples) };
});

function drawSamples(): void {
  for (const { part, canvas } of entries) {
    const pen = canvas.begin();
    const middle: Point = [canvas.width / 2, canvas.height / 2];
    if (!pen) continue;
    if (part === "scale") drawScale(pen, middle, [2, 1], canvas.height * 0.7);
    else if (part === "ahead") drawLookAhead(pen, middle);
    else if (part === "trials") drawDot(pen, middle);
    else drawLine(pen, part, look, [0, middle[1]], [canvas.width, middle[1]]);
  }
}

/** Lists the parts that are drawn for a step. */
export function showLegend(report: inspect.Report, runLook: number): void {
  const { scale, taylor } = report;
  const parts = [
    "loss",
    "first",
    "second",
    ...(store.scene?.curve ? curveParts(report) : ["axes", ...partsOf(report)]),
  ];
  if (report.ray?.allowed) parts.push("enough");
  const values: Record<string, string | undefined> = {
    scale: scale && `(${brief(scale[0])}, ${brief(scale[1])})`,
    axes: taylor && `λ₁ = ${brief(taylor.eigenvalues[0])}, λ₂ = ${brief(taylor.eigenvalues[1])}`,
  };
  for (const { item, part } of entries) {
    show(item, parts.includes(part));
    setText(find("span", item), values[part] ?? "");
  }
  if (look === runLook) return;
  look = runLook;
  drawSamples();
}

store.on("theme", drawSamples);
