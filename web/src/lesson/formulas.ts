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
