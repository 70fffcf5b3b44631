import { findAll } from "../core/dom";

/** Browsers will break a line between a formula and its full stop, unless both are in one unbreakable span. */
function holdPunctuation(formula: HTMLElement): void {
  const following = formula.nextSibling;
  if (!(following instanceof Text)) return;
  const marks = /^[.,:;?)。，、：；？）]+/.exec(following.data)?.[0] ?? "";
  following.deleteData(0, marks.length);
  formula.append(marks);
}

/** Typesets the formulas that the server has marked, and returns the TeX of those that could not be. */
export async function typesetFormulas(within: ParentNode): Promise<string[]> {
  if (!within.querySelector(".tex")) return [];
  const { ready, typeset } = await import("../core/typeset");
  await ready;
  const failed = [];
  for (const formula of findAll(".tex:not([data-tex])", within)) {
    const [tex, displayed] = [formula.textContent, formula.matches(".displayed")];
    formula.dataset.tex = tex;
    typeset(formula, tex, displayed);
    if (tex && !formula.querySelector("math")) failed.push(tex);
    if (!displayed) holdPunctuation(formula);
  }
  return failed;
}

/** Breaks into lines each displayed formula in sight that is too wide. What cannot break scrolls, within the keyboard's reach. */
export async function fitFormulas(within: ParentNode): Promise<void> {
  const tooWide = (): HTMLElement[] =>
    findAll(".displayed, pre, table", within).filter((block) => block.scrollWidth > block.clientWidth);
  for (const formula of tooWide().filter((block) => block.querySelector("math"))) {
    const { typeset } = await import("../core/typeset");
    // Only inline mathematics breaks, and some environments cannot be inline.
    typeset(formula, formula.dataset.tex ?? "");
    formula.querySelector("math")?.setAttribute("displaystyle", "true");
    if (!formula.querySelector("math")) typeset(formula, formula.dataset.tex ?? "", true);
  }
  for (const block of tooWide()) block.tabIndex = 0;
}
