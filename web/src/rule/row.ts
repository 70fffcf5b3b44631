// Typed rules in the list of runs. Each keystroke goes to the server as the run's draft: see internal/scene/rules.go.
import { runOf } from "../controls/runs";
import { text } from "../core/boot";
import { make, onAction } from "../core/dom";
import type { Link } from "../core/link";
import { type Edit, store } from "../core/store";
import { toast } from "../core/toast";
import type { RuleEditor, Texts } from "./editor";
import { STARTERS } from "./starters";

/** What a run's row keeps while the server's controls come and go. */
interface Row {
  editor: RuleEditor;
  starters: HTMLSelectElement;
  /** The run's values from before the typing began, so that a name keeps its value while it is half typed. */
  values: Map<string, string>;
  typing: boolean;
}

/** The keys of a run that are no values of its rule. */
const TEXT_KEYS = ["rule", "draft"];
const OPTIONS = ["batch", "sampling", "noise", "schedule", "every", "factor", "over", "warmup", "hide"];

const rows = new Map<number, Row>();
let editors: typeof import("./editor") | undefined;
let methods = "";
/** The editor that is about to appear was asked for, and so takes the focus. */
let wanted = false;

/** Returns what a run's editor holds: its draft, or else its rule. */
function textOf(link: Link, run: number): string {
  const numbered = (key: string, number: string): string | undefined => link.getAll(key)[Number(number) - 1];
  return numbered("draft", link.getRun(run, "draft")) ?? numbered("rule", link.getRun(run, "rule") || "1") ?? "";
}

function valuesOf(link: Link, run: number): [string, string][] {
  const pairs = (link.runs[run] ?? "").split(",").slice(1);
  return pairs.map((pair) => pair.split(":") as [string, string]).filter(([key]) => !TEXT_KEYS.includes(key));
}

function setDraft(link: Link, run: number, typed: string, values: Map<string, string>): void {
  const drafts = link.runs.map((_, i) => (Number(link.getRun(i, "draft")) ? textOf(link, i) : ""));
  drafts[run] = typed;
  for (const [key] of valuesOf(link, run)) link.setRun(run, key, "");
  for (const [key, value] of values) link.setRun(run, key, value);
  // An emptied box has no draft, but its run may still hold values that the rule has no name for.
  link.setRun(run, "draft", 0);
  const kept: string[] = [];
  for (const [i, draft] of drafts.entries()) if (draft.trim()) link.setRun(i, "draft", kept.push(draft));
  link.setAll("draft", kept);
}

function send(run: number, row: Row, how: Edit): void {
  if (!store.aligned) return;
  store.edit((link) => setDraft(link, run, row.editor.text, row.values), { ...how, runs: [run] });
}

function sendTyped(run: number, row: Row): void {
  if (!row.typing) {
    // A schedule or a batch that has been taken away must not come back, as a vanished name's value does.
    for (const key of OPTIONS) row.values.delete(key);
    for (const [key, value] of valuesOf(store.link, run)) row.values.set(key, value);
  }
  send(run, row, { gesture: `rule ${run}` });
  row.typing = true;
}

function startFrom(run: number, row: Row): void {
  const { starters, editor } = row;
  editor.text = [`# ${starters.selectedOptions[0]?.text}`, ...(STARTERS[starters.value] ?? [])].join("\n");
  starters.value = "";
  row.values = new Map(valuesOf(store.link, run).filter(([key]) => OPTIONS.includes(key)));
  send(run, row, {});
}

function makeRow(run: number, texts: Texts, Editor: typeof RuleEditor): Row {
  const starters = make(
    "select",
    { className: "quiet" },
    make("option", { value: "", selected: true, disabled: true, hidden: true }, texts.start_from ?? ""),
    ...Object.keys(STARTERS).map((id) => make("option", { value: id }, texts[id] ?? id)),
  );
  starters.dataset.commands = "";
  starters.setAttribute("aria-label", texts.start_from ?? "");
  const row: Row = { editor: new Editor(texts, () => sendTyped(run, row)), starters, values: new Map(), typing: false };
  starters.addEventListener("change", () => startFrom(run, row));
  rows.set(run, row);
  return row;
}

function showEditor(): void {
  const { link, scene } = store;
  const run = Number(link.get("open")) - 1;
  const place = document.getElementById(`run${run}-rule`);
  const reading = scene?.runs[run]?.rule;
  if (!place || !scene || !reading || !store.aligned) return;
  if (!editors) {
    // It brings the typesetter, which a built-in method's row does without.
    import("./editor").then(useEditors, () => toast(text("load_failed")));
    return;
  }
  if (methods !== String(link.methods)) rows.clear(); // The runs have changed places.
  methods = String(link.methods);
  wanted ||= !rows.has(run) && document.activeElement?.id === "add-run";
  const row = rows.get(run) ?? makeRow(run, editors.textsIn(place), editors.RuleEditor);
  if (row.editor.element.parentElement !== place) place.replaceChildren(row.editor.element, row.starters);
  row.typing &&= document.activeElement === row.editor.box;
  if (!row.typing) row.editor.text = textOf(link.runs.length ? link : scene.link, run);
  if (!row.editor.text.trim()) row.editor.show({ tex: reading.tex });
  else if (textOf(scene.link, run).replaceAll("\r", "\n") === row.editor.text) row.editor.show(reading);
  if (wanted) {
    row.editor.box.focus();
    place.closest(".run")?.scrollIntoView({ block: "nearest" });
  }
  wanted = false;
}

function useEditors(module: typeof import("./editor")): void {
  editors = module;
  showEditor();
}

onAction({
  edit_rule: (button) => {
    wanted = store.aligned;
    if (wanted) store.edit((link) => link.setRun(runOf(button), "rule", "new"));
  },
});
store.on("edit", ({ gesture }) => {
  for (const [run, row] of rows) row.typing &&= gesture === `rule ${run}`;
});
// After the keyboard's focus has found its place again.
store.on("controls", () => queueMicrotask(showEditor));
showEditor();
