import { make } from "../core/dom";
import { typeset } from "../core/typeset";

/** As in lessons, no space may follow the first $ or come before the second, so "$5 and $6" is money. */
const MATHS = /\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)/;

/** Typesets each $…$ of an element's text, unless the text has changed meanwhile. */
export function typesetProse(element: HTMLElement, content: string): void {
  if (element.textContent !== content) return;
  const parts = content.split(MATHS).map((part, i) => {
    if (i % 2 === 0) return part;
    const formula = make("span", {}, part);
    typeset(formula, part);
    return formula;
  });
  element.replaceChildren(...parts);
}
