// What stands beside a hyperparameter map: the menus of its axes, and its legend.

import { text } from "../../core/boot";
import { find, make, show } from "../../core/dom";
import type { sweep } from "../../core/protocol";
import { store } from "../../core/store";
import { swatch } from "./cells";
import { ramp, spell } from "./parameter-picture";
import type { Picture } from "./stream";

const menus = [find<HTMLSelectElement>("#mapx"), find<HTMLSelectElement>("#mapy")] as const;
const legend = find("#map-legend");
let shown: Picture<sweep.Pass> | undefined;

function unsettledText({ legend: { quantity } }: sweep.Pass): string {
  return text(quantity === "steps" ? "tune.unsettled" : "tune.no_fall");
}

function showMenus(pass: sweep.Pass | undefined): void {
  for (const [i, menu] of menus.entries()) {
    show(menu, Boolean(pass?.y));
    if (!pass?.y) continue;
    const labels = pass.choices.map(({ symbol }) => `${"→↑"[i]}${symbol}`);
    // An open menu would close if its options were replaced.
    if (menu.textContent !== labels.join("")) {
      menu.replaceChildren(...pass.choices.map(({ key }, k) => new Option(labels[k], key)));
    }
    menu.value = (i ? pass.y : pass.x).key;
  }
}

function legendOf({ pass, cells }: Picture<sweep.Pass>): HTMLElement[] {
  const entry = (kind: string, label: string): HTMLElement =>
    make("p", { className: "key-entry" }, swatch(kind), label);
  const bar = make("p", { className: "ramp" });
  bar.style.background = `linear-gradient(to right, ${ramp()})`;
  const ends = [0, pass.codes.worst].map((cell) => make("span", {}, spell(pass, cell)));
  const scale = [make("p", {}, text(`tune.${pass.legend.quantity}`)), bar, make("p", { className: "ends" }, ...ends)];
  return [
    ...(pass.legend.best ? scale : []),
    ...(pass.legend.quantity === "gap" ? [] : [entry("unsettled", unsettledText(pass))]),
    ...(cells.includes(pass.codes.escaped) ? [entry("escaped", text("tune.escaped"))] : []),
    entry("diverged", text("tune.diverged")),
  ];
}

export function showKey(picture: Picture<sweep.Pass> | undefined): void {
  shown = picture;
  showMenus(picture?.pass);
  legend.replaceChildren(...(picture ? legendOf(picture) : []));
}

/** Choosing the other axis's parameter swaps the two. */
function chooseAxis({ target }: Event): void {
  const pass = shown?.pass;
  if (!pass?.y) return;
  let [x, y] = [menus[0].value, menus[1].value];
  if (x === y) [x, y] = target === menus[0] ? [x, pass.x.key] : [pass.y.key, y];
  [menus[0].value, menus[1].value] = [x, y];
  store.edit((link) => link.set("mapx", x).set("mapy", y));
}

for (const menu of menus) menu.addEventListener("change", chooseAxis);
store.on("theme", () => showKey(shown));
