import { find, onAction, setAttribute, show } from "../core/dom";
import type { Link } from "../core/link";
import { keep, recall } from "../core/storage";
import { store } from "../core/store";

const FIRST_FORMULA = "(x^2 - 1)^2 + y^2 + x/4";
const MOST_LINES = 5;

const menu = find<HTMLSelectElement>("#surface");
const field = find<HTMLTextAreaElement>("#formula-text");
const error = find("#formula-error");
const settings = find("#settings");
const settingsButton = find('[data-action="settings"]');
let lastFormula = "";
/** What Escape brings back. */
let beforeTyping = store.link;

/** Leaves to the server again the values that it chose before. The user's own stay. */
function retuneRuns(link: Link, sameRuns: boolean): Link {
  const untouched = store.scene?.showcase && String(link.runs) === String(store.scene.link.runs);
  if (untouched && !sameRuns) return link.delete("run");
  for (const [key = "", value] of link
    .get("tuned")
    .split(",")
    .map((pair) => pair.split(":"))) {
    for (const run of link.runs.keys()) if (key && link.getRun(run, key) === value) link.setRun(run, key, "auto");
  }
  return link;
}

/** For the same surface, edited: a start or a viewport that the user chose still means something. */
export function reshape(link: Link): Link {
  const { surface } = store.scene ?? {};
  if (String(link.numbers("start")) === String(surface?.start) && String(link.numbers("box")) === String(surface?.box))
    link.delete("start", "box");
  return retuneRuns(link, false).delete("range");
}

/** For another surface, or other units, where the old places mean nothing. A race that nobody has touched may give way to another. */
export function leaveSurface(link: Link, sameRuns = false): Link {
  if (link.get("tol") === "0") link.delete("tol");
  // A region keeps its shape, and the server places it again.
  link.set("within", link.get("within").replace(/,.*/, ""));
  return retuneRuns(link, sameRuns).deleteAll("positional");
}

/** Lets the server decide again whether to standardize, unless the user has overruled it. */
export function standardizeAsNeeded(link: Link): Link {
  return store.scene?.surface.automatic ? link.set("standardize", "auto") : link;
}

function choose(): void {
  const fits = "fits" in (menu.selectedOptions[0]?.dataset ?? {});
  store.edit((link) => {
    // Runs and their length carry over between surfaces, but not to or from a network.
    if ([link.get("surface"), menu.value].includes("network"))
      link.delete("run", "steps", "tol", "within", "scale", "view", "open", "focus", "columns");
    leaveSurface(link).delete("f").set("surface", menu.value);
    // The user's table goes along to another data surface.
    if (!fits || !link.get("table")) link.deleteAll("data");
    else standardizeAsNeeded(link);
    if (!document.querySelector(`#columns[data-suits~="${menu.value}"]`))
      link.set("columns", link.get("table") && "auto");
    if (!menu.value) link.set("f", recall<string>("formula") ?? FIRST_FORMULA);
    if (!fits) for (const run of link.runs.keys()) link.setRun(run, "batch", "");
    if (fits || link.get("tab") === "data") link.set("tab", fits && menu.value !== "network" ? "data" : "");
  });
  if (!menu.value) focusFormula();
}

function focusFormula(): void {
  showSurface();
  field.focus();
  field.select();
}

/** A pasted function can have several lines, and its comments end with them. */
function fitField(): void {
  setAttribute(field, "rows", String(Math.min(MOST_LINES, field.value.trimEnd().split("\n").length)));
}

function showError(message: string, position = 0): void {
  // The formula again, with the character at fault marked.
  const characters = [...field.value];
  const at = position - 1;
  const mark = Object.assign(document.createElement("mark"), { textContent: characters[at] ?? " " });
  const excerpt = document.createElement("code");
  excerpt.append(characters.slice(Math.max(0, at - 24), at).join(""), mark, characters.slice(at + 1, at + 12).join(""));
  error.replaceChildren(...(position ? [excerpt, " "] : []), message);
  show(error, message !== "");
  setAttribute(field, "aria-invalid", String(message !== ""));
}

function openSettings(open: boolean): void {
  show(settings, open);
  settingsButton.setAttribute("aria-expanded", String(open));
  if (open) settings.scrollIntoView({ block: "nearest" });
  (open ? find("button", settings) : settingsButton).focus({ preventScroll: true });
  store.emit("link");
}

export function showSurface(): void {
  const { link } = store;
  const formula = link.get("f");
  const id = formula ? "" : link.get("surface");
  if ((formula || id) && menu.value !== id) menu.value = id;
  show(find("#formula"), formula !== "");
  // Another scene, as from a lesson or a presenter, takes the place of a refused formula.
  if (formula !== lastFormula && (!formula || document.activeElement !== field)) showError("");
  if (formula && formula === store.scene?.link.get("f") && formula !== recall("formula")) keep("formula", formula);
  lastFormula = formula;
  if (document.activeElement !== field && error.hidden && field.value !== formula) field.value = formula;
  fitField();
}

export function startSurface(): void {
  menu.addEventListener("change", choose);
  field.addEventListener("input", () => {
    showError("");
    fitField();
    // With no version it is no stored link, so a formula with two readings is refused, not settled.
    const typed = (link: Link): Link => reshape(link).delete("v").set("f", field.value);
    if (field.value.trim()) store.edit(typed, { gesture: "formula" });
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey) event.preventDefault();
    if (event.key !== "Escape") return;
    showError("");
    if (beforeTyping.get("f") !== store.link.get("f")) store.replace(beforeTyping);
    field.value = beforeTyping.get("f");
  });
  field.addEventListener("focus", () => {
    beforeTyping = store.link;
  });
  field.addEventListener("blur", showSurface);
  addEventListener("popstate", () => {
    showError("");
    field.blur();
  });
  store.on("refusal", ({ field: key, message, position }) => {
    if (key !== "f") return;
    lastFormula = store.link.get("f");
    showError(message, position);
  });
  onAction({
    settings: () => openSettings(Boolean(settings.hidden)),
    close_settings: () => openSettings(false),
    edit_formula: () => {
      store.edit((link) => link.delete("surface", "tuned").set("f", store.scene?.surface.formula ?? FIRST_FORMULA));
      focusFormula();
    },
  });
}
