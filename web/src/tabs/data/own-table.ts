// The user's own data: the box for its text, its columns, and the Standardize switch.
import { leaveSurface, reshape, standardizeAsNeeded } from "../../controls/surface";
import { revealTab } from "../../controls/tabs";
import { boot, text } from "../../core/boot";
import { find, findAll, onAction, setAttribute, setText, show } from "../../core/dom";
import { coalesced } from "../../core/frame";
import { store } from "../../core/store";
import { toast } from "../../core/toast";

const box = find<HTMLTextAreaElement>("#table-text");
const error = find("#table-error");
const standardize = find<HTMLInputElement>("#standardize");
const useButton = find<HTMLButtonElement>('[data-action="use_table"]');
const builtInButton = find('[data-action="built_in"]');

/** The hash of the table that the box was last filled from. */
let shownHash = "";
/** A new table is with the server, so any refusal is about it. */
let awaited = false;

const isOpen = (): boolean => store.link.get("tab") === "data";
const columnMenus = (): HTMLSelectElement[] => findAll<HTMLSelectElement>("#columns select");

function showError(message: string): void {
  setText(error, message);
  show(error, message !== "");
  setAttribute(box, "aria-invalid", String(message !== ""));
}

const revealError = coalesced(() => {
  for (const element of [box, error]) element.scrollIntoView({ block: "nearest" });
});

function refuse(message: string): void {
  if (!isOpen()) store.edit((link) => link.set("tab", "data"), { quiet: true });
  showError(message);
  revealError();
}

function send(table: string): void {
  showError("");
  if (new Blob([table]).size > boot.limits.tableBytes) {
    refuse(error.dataset.tooBig ?? "");
    return;
  }
  awaited = true;
  const edited = isEditOf(store.tables.get(store.scene?.link.get("table") || "none") ?? "", table);
  store.tables.set("", table);
  store.edit((link) => {
    if (edited) standardizeAsNeeded(reshape(link));
    else leaveSurface(link).delete("f", "header").set("columns", "auto").set("standardize", "auto");
    link.delete("table").set("tab", "data");
    if (!store.scene?.surface.rows) link.set("surface", "line");
  });
}

/** Two texts that begin or end with the same line have the same columns. */
function isEditOf(old: string, table: string): boolean {
  const [before, after] = [old, table].map((content) => content.trim().split(/\r?\n/));
  return old !== "" && [0, -1].some((line) => before?.at(line) === after?.at(line));
}

/** Fits a table's text, on the scene's data surface or else on a line, and opens the Data tab. */
export function useTable(table: string): void {
  box.value = table;
  showControls();
  if (table.trim()) send(table);
  else refuse(error.dataset.empty ?? "");
}

const showControls = coalesced(() => {
  const { scene, link } = store;
  const hash = scene?.link.get("table") ?? "";
  const table = hash ? store.tables.get(hash) : undefined;
  if (hash !== shownHash && !awaited) {
    // Back at the built-in data the text stays, for the user to take up again.
    if (table) box.value = table;
    shownHash = hash;
    showError("");
  }
  const columns = link.get("columns").split(",").filter(Number).slice(-columnMenus().length);
  for (const [i, menu] of columnMenus().entries()) menu.value = columns[i] || menu.value;
  const header = document.querySelector<HTMLInputElement>("#header");
  if (header && link === scene?.link) header.checked = header.defaultChecked;
  if (link.get("standardize") !== "auto") standardize.checked = link.get("standardize") === "1";
  const remark = standardize.checked ? "fit.rescaled" : "fit.raw";
  setText(find("#raw-note"), standardize.checked || (hash && !scene?.surface.automatic) ? text(remark) : "");
  useButton.disabled = box.textLength === 0;
  show(builtInButton, link.get("table") !== "" || hash !== "");
});

store.on("refusal", ({ field, message, busy }) => {
  if (busy || !(awaited || (isOpen() && ["data", "columns", "table"].includes(field)))) return;
  awaited = false;
  if (store.scene) toast("");
  refuse(message);
});
store.on("scene", () => {
  if (!awaited || store.tables.has("")) return;
  awaited = false;
  requestAnimationFrame(revealTab); // After the menus of columns have come.
});
store.on("controls", showControls);

box.addEventListener("input", (event) => {
  showControls();
  const pasted = /^insertFrom(Paste|Drop)/.test((event as InputEvent).inputType);
  if (pasted && box.value.trim()) send(box.value);
});
document.addEventListener("paste", (event) => {
  const table = event.clipboardData?.getData("text/plain");
  if (!table || !isOpen() || document.activeElement?.closest('dialog, textarea, input[type="text"]')) return;
  event.preventDefault();
  void import("../../check/dialog").then((module) => module.offerPath(table)).then((asked) => asked || useTable(table));
});
standardize.addEventListener("change", () => {
  store.edit((link) => leaveSurface(link, true).set("standardize", standardize.checked ? 1 : ""));
});
find('[data-block="columns"]').addEventListener("change", ({ target }) => {
  const control = target as HTMLInputElement;
  showError("");
  store.edit((link) => {
    standardizeAsNeeded(leaveSurface(link, true));
    if (control.id === "header") link.set("header", Number(control.checked));
    else
      link.set(
        "columns",
        columnMenus()
          .map((menu) => menu.value)
          .join(),
      );
  });
});
onAction({
  use_table: () => useTable(box.value),
  built_in: () => {
    store.edit((link) => leaveSurface(link).deleteAll("data"));
    useButton.focus();
  },
});
showControls();
