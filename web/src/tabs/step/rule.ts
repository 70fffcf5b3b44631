// A step's update rule, in symbols and then in numbers.

import { text } from "../../core/boot";
import { find, findAll, make, setText, show } from "../../core/dom";
import { brief, clamp } from "../../core/format";
import type { inspect } from "../../core/protocol";
import { store } from "../../core/store";
import { typeset } from "../../core/typeset";
import { say } from "../../network/shown";

const rule = find("#step-rule");
const numbers = find("#step-numbers");
const columns = (["x", "y"] as const).map((axis) => {
  const [name, lines] = [make("var", {}, axis), make("div")];
  numbers.append(name, lines);
  return { axis, name, lines };
});

/** Gives a list one child for each line, and keeps those that are there. */
function typesetLines(list: HTMLElement, lines: string[]): void {
  while (list.children.length > lines.length) list.lastElementChild?.remove();
  for (const [i, tex] of lines.entries())
    typeset((list.children[i] ?? list.appendChild(make("div"))) as HTMLElement, tex);
}

/** Spells a value with enough digits to differ from the one before it. */
function after(before: number, value: number): string {
  return brief(value, clamp(3 + Math.floor(Math.log10(Math.abs(before / (value - before)))) || 0, 4, 10));
}

function outcome({ from, next, loss = 0, nextLoss, ray, radius }: inspect.Report): string {
  if (ray && !ray.found) return text("step.no_length");
  if (radius && String(next) === String(from)) return text("step.rejected");
  if (!next || nextLoss === undefined) return text("step.no_next");
  if (store.scene?.surface.network) return say("next", { point: after(from[0], next[0]), loss: after(loss, nextLoss) });
  const [x, y] = [after(from[0], next[0]), after(from[1], next[1])];
  const variable = store.scene?.surface.variable;
  const point = variable ? `${variable}\u00a0=\u00a0${variable === "x" ? x : y}` : `(${x},\u00a0${y})`;
  return text("step.next", { point, loss: after(loss, nextLoss) });
}

/** Takes the numbers out of the page altogether, since they give away the answer to a classroom question. */
export function clearNumbers(): void {
  for (const { lines } of columns) lines.replaceChildren();
  for (const element of findAll("#step-next, #step-trials, .legend span")) setText(element, "");
}

export function showRule(report: inspect.Report): void {
  const { step, lines } = report;
  const symbols = lines.map((line) => line.tex);
  setText(find("#step-span"), step ? text("step.span", { from: step - 1, to: step }) : "");
  typesetLines(rule, symbols);
  show(find("#step-batch"), symbols.join().includes("J_B"));
  show(find("#step-noise"), symbols.join().includes("\\xi"));
  show(numbers, step > 0);
  for (const column of columns) {
    const used = column.axis === (store.scene?.surface.variable ?? column.axis);
    for (const element of [column.name, column.lines]) show(element, used);
    typesetLines(
      column.lines,
      lines.flatMap((line) => line[column.axis] ?? []),
    );
  }
  setText(find("#step-next"), outcome(report));
}
