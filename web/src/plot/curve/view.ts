// The view of a loss in one variable: J against that variable.
import { text } from "../../core/boot";
import { find, make, setAttribute } from "../../core/dom";
import { store } from "../../core/store";
import { plot } from "../plot";
import { loaded } from "../viewport";
import { drawCurve } from "./background";
import { CurvePanel } from "./panel";
import { box, fit, holdRange, randomStart, setBox } from "./viewport";

export const curveView = { Panel: CurvePanel, draw: drawCurve, box, setBox, holdRange, randomStart, fit };

const flat = find("#flat");
const contourLabel = flat.getAttribute("aria-label") ?? "";
const menu = find<HTMLSelectElement>("#screen-view");
const segments = find('[name="view"]').closest(".segments") as HTMLElement;
const formulaLabel = find("#formula label");
const twoVariables = [...formulaLabel.childNodes];

const radio = make("input", { type: "radio", name: "view", value: "curve" });
radio.dataset.key = "view";
const segment = make("label", {}, radio, make("span", {}, text("curve.view")));
const option = make("option", { value: "curve" }, text("curve.view"));
let shownFor = "";

/** Offers the curve among the views, and names the formula's variable, only while the loss has just one. */
function showChoice(): void {
  const variable = store.scene?.surface.variable ?? "";
  setAttribute(flat, "aria-label", store.scene?.curve ? text("curve.plot") : contourLabel);
  if (variable === shownFor) return;
  shownFor = variable;
  // Until this code loaded, the menu may have shown the link's own word.
  [...menu.options].find(({ value }) => value === "curve")?.remove();
  segment.remove();
  menu.parentElement?.classList.toggle("with-curve", variable !== "");
  formulaLabel.replaceChildren(
    ...(variable ? [make("var", {}, "J"), "(", make("var", {}, variable), ") ="] : twoVariables),
  );
  if (variable) {
    menu.prepend(option);
    segments.prepend(segment);
  }
  store.emit("link");
}

loaded.curve = curveView;
store.on("scene", showChoice);
showChoice();
plot.redraw();
