// A race on a network: its controls, and what the plot shows of it.
import { valuesOf } from "../controls/binding";
import { leaveSurface } from "../controls/surface";
import { boot } from "../core/boot";
import { find, make, setText } from "../core/dom";
import { store } from "../core/store";
import { followLandscape } from "./landscape";
import { followPredictions } from "./predictions";
import { readProgress } from "./progress";
import { say, shownNetwork } from "./shown";

/** Puts back what offerChoices changed. */
let undo: (() => void)[] = [];
let offered = "";

function change<T extends object>(element: T, properties: Partial<T>): void {
  const before = Object.fromEntries(Object.keys(properties).map((key) => [key, element[key as keyof T]]));
  undo.push(() => Object.assign(element, before));
  Object.assign(element, properties);
}

/** Gives the menus of views and charts a network's choices in place of the plane's. */
function offerChoices(kind: string): void {
  for (const step of undo) step();
  undo = [];
  if (!kind) return;
  for (const [usual, value, name] of [
    ["overlay", "overlay", say("predictions")],
    ["side", "landscape", say("landscape")],
  ] as const) {
    change(find<HTMLInputElement>(`[name="view"][value="${usual}"]`), { value });
    change(find(`.bar [data-choice="${usual}"] span`), { textContent: name });
    change(find<HTMLOptionElement>(`#screen-view [value="${usual}"]`), { value, text: name });
  }
  const shared = document.querySelector('[name="share-view"][value="overlay"] + span');
  if (shared) change(shared, { textContent: say("figure") });
  const distance = find('#screen-chart [value="distance"]');
  const charts = ["test_loss", "accuracy", "sharpness"].filter((chart) => chart !== "accuracy" || kind !== "scatter");
  const options = charts.map((value) => make("option", { value }, say(`choice.${value}`)));
  distance.replaceWith(...options);
  undo.push(() => {
    options[0]?.before(distance);
    for (const option of options) option.remove();
  });
}

/** The menus make an option for any value that they lack, and a network's may have come before this code did. */
function dropStandIns(): void {
  for (const option of document.querySelectorAll(":is(#screen-view, #screen-chart) option:not([value])"))
    option.remove();
}

function nameWeight(layers: number[]): string {
  let index = Number(valuesOf(find('[data-key="weight"]'))[0]) - 1;
  for (const [i, outputs] of layers.slice(1).entries()) {
    const [inputs, layer] = [layers[i] as number, i + 1];
    if (index < inputs * outputs)
      return say("weight", { layer, from: 1 + (index % inputs), to: 1 + Math.floor(index / inputs) });
    index -= inputs * outputs;
    if (index < outputs) return say("bias", { layer, to: 1 + index });
    index -= outputs;
  }
  return "";
}

function follow(): void {
  const network = shownNetwork();
  for (const [id, text] of Object.entries(network?.texts ?? {})) boot.texts[`network.ui.${id}`] = text;
  const landscape = store.link.get("view") !== "overlay";
  document.body.classList.toggle("network", Boolean(network));
  document.body.classList.toggle("predicting", Boolean(network) && !landscape);
  if (offered !== (network?.kind ?? "")) {
    offered = network?.kind ?? "";
    dropStandIns();
    offerChoices(offered);
  }
  for (const { path } of store.scene?.runs ?? []) readProgress(path);
  followLandscape();
  followPredictions();
}

function showControls(): void {
  const [network, menu] = [shownNetwork(), document.querySelector<HTMLSelectElement>("#dataset")];
  if (!network || !menu) return;
  menu.value = store.link.get("table") ? "" : store.link.get("dataset");
  setText(find("#weight-name"), nameWeight(network.layers));
}

function chooseData(dataset: string): void {
  store.edit((link) => {
    if (!dataset) return link.set("tab", "data");
    // Digits and tables need other layers than points in a plane do.
    if (link.get("table") || [dataset, link.get("dataset")].includes("digits")) link.delete("layers");
    return leaveSurface(link).deleteAll("data").set("dataset", dataset);
  });
  if (!dataset) requestAnimationFrame(() => find("#table-text").focus());
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id === "dataset") chooseData(target.value);
});
store.on(["scene", "link"], follow);
store.on("controls", showControls);
// The paths may have come before this code. Listeners from before it must find them read.
follow();
store.emit("scene");
