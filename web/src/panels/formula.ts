// Shows the surface's formula as the server read it.
import { findAll } from "../core/dom";
import { coalesced } from "../core/frame";
import { store } from "../core/store";
import { typeset } from "../core/typeset";

const showFormula = coalesced(() => {
  for (const element of findAll("[data-formula]:not([hidden] *)")) typeset(element, store.scene?.land.tex ?? "");
});

store.on(["scene", "link"], showFormula);
showFormula();
