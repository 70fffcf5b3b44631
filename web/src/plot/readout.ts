// Under the mouse: x, y, J, and an arrow along the gradient.

import { text } from "../core/boot";
import { find, make, setText, show } from "../core/dom";
import { brief, snap } from "../core/format";
import { paced } from "../core/frame";
import type { Point } from "../core/link";
import type { server } from "../core/protocol";
import { store } from "../core/store";
import { latest, post } from "../net/api";
import { capture, panelAt, pixelOf } from "./gestures";

/** A whole class of idle mice must stay cheap. */
const MILLISECONDS = 50;

const view = find("#flat");
const [arrow, words] = [make("div", { className: "arrow" }), make("p")];
const readout = make("div", { id: "readout", hidden: true }, arrow, words);
readout.setAttribute("aria-hidden", "true");
view.append(readout);

let pointer: Point | undefined;

const fetchPoint = latest(
  async (link): Promise<server.PointAnswer> => (await post("/api/point", link)).json(),
  ({ loss, gradient }, link) => {
    const panel = pointer && panelAt(pointer);
    if (!panel) return;
    const point = link.numbers("start");
    const variable = panel.curve && store.scene?.surface.variable;
    const [x, y] = panel.inside(panel.pixel(point), 0);
    const [left, top] = [panel.left + x, panel.top + y];
    const spelled = point.map((value, i) => `${"xy"[i]} = ${brief(value, 13)}`);
    const lines = [
      variable ? spelled["xy".indexOf(variable)] : spelled.join(", "),
      `J = ${loss === undefined ? text("no_value") : brief(loss, 4)}`,
    ];
    let [across = 0, up = 0] = gradient ?? [];
    if (variable && gradient) {
      // On a curve the arrow points uphill along the tangent.
      const slope = across + up;
      lines.push(`J′ = ${brief(slope)}`);
      [across, up] = [Math.sign(slope) * panel.scale, Math.abs(slope) * panel.scaleY];
    } else if (gradient) {
      lines.push(`∇J = (${brief(across)}, ${brief(up)})`);
    }
    setText(words, lines.join("\n"));
    show(arrow, across !== 0 || up !== 0);
    arrow.style.rotate = `${Math.atan2(-up, across)}rad`;
    readout.style.translate = `${left}px ${top}px`;
    // The words keep to the side that the arrow does not take, unless the plot ends there.
    readout.classList.toggle("left", left > view.clientWidth - 260);
    readout.classList.toggle("above", top > view.clientHeight - 90 || (top > 90 && up < 0));
    show(readout, true);
  },
  () => show(readout, false),
);

const ask = paced(MILLISECONDS, () => {
  const [panel, { scene }] = [pointer && panelAt(pointer), store];
  if (!pointer || !panel || !scene || scene.hidden || scene.surface.network) return show(readout, false);
  const point = panel.pointAt(pointer[0] - panel.left, pointer[1] - panel.top);
  const link = scene.link.numeric().set("start", point.map((value) => snap(value, 1 / panel.scale)).join());
  link.runs = ["gd,lr:1"];
  fetchPoint(link.set("asked", asked));
});

/** Changes whenever the read-out was hidden, so that the same point is asked for again. */
let asked = 0;

function hide(): void {
  pointer = undefined;
  asked++;
  show(readout, false);
}

view.addEventListener("pointermove", (event) => {
  if (event.buttons || event.pointerType !== "mouse" || capture.tap) return hide();
  pointer = pixelOf(event);
  ask(false);
});
view.addEventListener("pointerleave", hide);
store.on(["edit", "theme"], hide);
