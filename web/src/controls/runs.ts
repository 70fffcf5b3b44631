import { boot, embedded, text } from "../core/boot";
import { find, findAll, onAction, setAttribute, setText, show } from "../core/dom";
import { brief } from "../core/format";
import { playhead } from "../core/playhead";
import { type Run, store } from "../core/store";
import { toast } from "../core/toast";
import { isFocused, setSeed } from "./binding";

/** A label of more characters than this gets a second line. */
const SHORT_LABEL = 15;

export function verdictOf({ path: { ending } }: Run): string {
  return ending ? text(ending.verdict.id, ending.verdict.args) : "…";
}

export function runOf(element: Element): number {
  return Number(element.closest<HTMLElement>("[data-run]")?.dataset.run);
}

function eachRow(visit: (row: HTMLElement, run: Run) => void): void {
  for (const row of findAll(".run")) {
    const run = store.scene?.runs[runOf(row)];
    if (run) visit(row, run);
  }
}

/** Opens a row's fold as the row opens, if the run has a value of its own in there. */
function unfold(row: HTMLElement, { index }: Run): void {
  const fold = find<HTMLDetailsElement>("details", row);
  const usual = fold.dataset.usual?.split(" ") ?? [];
  fold.open ||= findAll("[data-key]", fold).some(({ dataset: { key = "" } }) => {
    const value = store.scene?.link.getRun(index, key);
    return value && !usual.includes(`${key}:${value}`);
  });
}

export function showRuns(): void {
  find(".runs").classList.toggle("outdated", !store.aligned);
  find(".runs").classList.toggle("focused", isFocused());
  eachRow((row, run) => {
    const open = store.link.get("open") === String(run.index + 1);
    const { ending } = run.path;
    setText(find(".label", row), run.label);
    // Numbers do not count, so that a row keeps its height while one is dragged.
    row.classList.toggle("long-name", run.label.replace(/[\d.e-]*\d/g, "").length > SHORT_LABEL);
    setText(find(".verdict", row), run.hidden ? text("hidden") : verdictOf(run));
    const rate = store.scene?.link.getRun(run.index, "lr");
    setText(find(".rate", row), rate ? brief(Number(rate), 4) : "–");
    setAttribute(row, "data-status", run.hidden ? "hidden" : (ending?.note ?? ending?.status ?? ""));
    show(row, !isFocused() || run === store.focused || open);
    setAttribute(find(".run-head", row), "aria-expanded", String(open));
    if (open && find(".run-body", row).hidden) unfold(row, run);
    show(find(".run-body", row), open);
    const why = find(".why", row);
    setText(why, ending && !run.hidden ? text(ending.why.id, ending.why.args) : "");
    setAttribute(find(".run-head", row), "title", why.textContent);
    // Above a map it keeps its place whatever the ending, so that nothing moves under the pointer.
    show(why, isFocused() ? store.link.get("tab") === "tune" : open || (Boolean(ending?.reason) && !run.hidden));
  });
  for (const button of findAll("[data-if-random]"))
    show(
      button,
      store.shownRuns.some((run) => run.random),
    );
  for (const button of findAll('[data-action="run_longer"]')) show(button, canGoOn());
}

export function showLosses(): void {
  for (const heading of findAll("#loss-heading")) setText(heading, text("loss_at", { step: playhead.step }));
  eachRow((row, { path, hidden }) => {
    const value = path.loss(Math.min(playhead.step, path.count - 1));
    const loss = path.count && !hidden ? (path.rough ? `≈${brief(value, 2)}` : brief(value)) : "";
    setText(find(".loss", row), loss);
  });
}

function anyUnfinished(): boolean {
  return store.shownRuns.some((run) => run.path.ending?.status === "unfinished");
}

/** A status says where a run stopped, not that it would have stayed. */
function canGoOn(): boolean {
  const stopped = store.shownRuns.some((run) => !/unfinished|diverged|undefined/.test(run.path.ending?.status ?? ""));
  return stopped || (anyUnfinished() && Number(store.link.get("steps")) < boot.limits.steps);
}

function runLonger(): void {
  const from = playhead.step;
  store.edit((link) => {
    const steps = Number(link.get("steps"));
    if (anyUnfinished()) {
      link.set("steps", Math.min(boot.limits.steps, 2 * steps));
      // A cosine would stretch over the new steps, and change those already taken.
      for (const run of link.runs.keys()) {
        if (link.getRun(run, "schedule") === "cosine" && !link.getRun(run, "over")) link.setRun(run, "over", steps);
      }
    }
    link.set("tol", 0);
  });
  playhead.play(from);
}

/** Changes the list of runs, and opens one of them, counted from 1. */
function editRuns(change: (runs: string[]) => string[], open: number, within = store.link.get("within")): void {
  // The open row is about to close, and would drop the keyboard's focus.
  if (document.activeElement?.closest(".run-body")) find('.run-head[aria-expanded="true"]').focus();
  store.edit((link) => {
    link.runs = change(link.runs);
    link.set("open", open).set("within", within).delete("focus", "mapx", "mapy");
  });
}

export function startRuns(): void {
  onAction({
    open: (button) => {
      const opening = button.getAttribute("aria-expanded") !== "true";
      store.edit((link) => link.set("open", opening ? runOf(button) + 1 : 0), { quiet: true });
    },
    duplicate: (button) => {
      const i = runOf(button);
      if (store.aligned) editRuns((runs) => runs.toSpliced(i + 1, 0, runs[i] ?? ""), i + 2);
    },
    remove: (button) => store.aligned && editRuns((runs) => runs.toSpliced(runOf(button), 1), 0),
    run_longer: runLonger,
    reseed: () => store.edit((link) => setSeed(link, String(2 + Math.floor(Math.random() * 99998)))),
    reset_race: () =>
      store.edit((link) =>
        link.delete("run", "rule", "start", "box", "within", "steps", "tol", "open", "focus", "mapx", "mapy"),
      ),
  });
  // On a closed menu of commands each arrow is a choice, and would give the first one again and again.
  document.addEventListener("keydown", (event) => {
    const menu = event.target as HTMLSelectElement;
    // Another site's frame may not open a menu.
    if (!menu.matches?.("select[data-commands]") || !event.key.startsWith("Arrow") || embedded || !menu.showPicker)
      return;
    event.preventDefault();
    menu.showPicker();
  });
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLSelectElement) || target.id !== "add-run") return;
    const method = target.value;
    const notice = !store.link.get("within") && target.selectedOptions[0]?.dataset.addsRegion;
    target.value = "";
    editRuns((runs) => [...runs, method], store.link.runs.length + 1, notice ? "diamond" : undefined);
    if (notice) toast(notice);
  });
}
