// What stands beside a hyperparameter map: the menus of its axes, its legend and its read-out.
import { shareOf } from "../controls/scale";
import { text } from "../core/boot";
import { find, make, show } from "../core/dom";
import { brief } from "../core/format";
import type { Point } from "../core/link";
import { store } from "../core/store";
import { cellAt, swatch } from "./cells";
import { isOnMap, type ParameterPass, ramp, spell } from "./parameter-picture";
import type { Picture } from "./stream";

const menus = [find<HTMLSelectElement>("#mapx"), find<HTMLSelectElement>("#mapy")] as const;
const legend = find("#map-legend");
let shown: ParameterPass | undefined;

function unsettledText({ legend: { quantity } }: ParameterPass): string {
  return text(quantity === "steps" ? "tune.unsettled" : "tune.no_fall");
}

function showMenus(pass: ParameterPass | undefined): void {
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

function legendOf(pass: ParameterPass): HTMLElement[] {
  const entry = (kind: string, label: string): HTMLElement =>
    make("p", { className: "key-entry" }, swatch(kind), label);
  const bar = make("p", { className: "ramp" });
  bar.style.background = `linear-gradient(to right, ${ramp()})`;
  const ends = [0, pass.codes.worst].map((cell) => make("span", {}, spell(pass, cell)));
  const scale = [make("p", {}, text(`tune.${pass.legend.quantity}`)), bar, make("p", { className: "ends" }, ...ends)];
  return [
    ...(pass.legend.best ? scale : []),
    ...(pass.legend.quantity === "gap" ? [] : [entry("unsettled", unsettledText(pass))]),
    entry("diverged", text("tune.diverged")),
  ];
}

export function showKey(pass: ParameterPass | undefined): void {
  shown = pass;
  showMenus(pass);
  legend.replaceChildren(...(pass ? legendOf(pass) : []));
}

/** Says what the map holds at some values of its parameters. */
export function readingAt(picture: Picture<ParameterPass>, values: Point): string {
  const { pass } = picture;
  const cell = cellAt(picture, shareOf(pass.x, values[0]), pass.y ? shareOf(pass.y, values[1]) : 0);
  const place = [pass.x, pass.y].flatMap((axis, i) => (axis ? `${axis.symbol} ${brief(values[i] ?? 0, 6)}` : []));
  let outcome = text(`tune.is_${pass.legend.quantity}`, { value: spell(pass, cell) });
  if (!isOnMap(pass, values)) outcome = text("tune.off_map");
  else if (cell === pass.codes.diverged) outcome = text("tune.diverged");
  else if (cell === pass.codes.unsettled) outcome = unsettledText(pass);
  return [...place, outcome].join(" · ");
}

/** Choosing the other axis's parameter swaps the two. */
function chooseAxis({ target }: Event): void {
  if (!shown?.y) return;
  let [x, y] = [menus[0].value, menus[1].value];
  if (x === y) [x, y] = target === menus[0] ? [x, shown.x.key] : [shown.y.key, y];
  [menus[0].value, menus[1].value] = [x, y];
  store.edit((link) => link.set("mapx", x).set("mapy", y));
}

for (const menu of menus) menu.addEventListener("change", chooseAxis);
store.on("theme", () => showKey(shown));
