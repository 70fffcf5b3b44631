// Shows the surface's formula as the server read it.
import { text } from "../core/boot";
import { find, findAll, make } from "../core/dom";
import { coalesced } from "../core/frame";
import { store } from "../core/store";
import { typeset } from "../core/typeset";

const showFormula = coalesced(() => {
  for (const element of findAll("[data-formula]:not([hidden] *)")) typeset(element, store.scene?.surface.tex ?? "");
});

find("#formula-error").after(make("p", { id: "formula-hint", className: "note" }, text("formula_hint")));
find("#formula-text").setAttribute("aria-describedby", "formula-error formula-hint");
store.on("controls", showFormula);
showFormula();
