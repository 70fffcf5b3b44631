// Typesets the formulas in the titles of the index. It imports nothing of the plot's page, whose bundle it would split.
import temml from "temml";

for (const formula of document.querySelectorAll<HTMLElement>(".tex")) {
  try {
    temml.render(formula.textContent, formula, { throwOnError: true });
  } catch {} // It stays as it was typed.
}
