// A run's schedule as a formula. The link keeps the formulas, and a run names one by its number.
import { find, findAll, setAttribute, setText } from "../core/dom";
import { coalesced } from "../core/frame";
import type { Link } from "../core/link";
import { store } from "../core/store";
import { runOf } from "./runs";

const FIRST_FORMULA = "1/sqrt(t)";

/** The box whose text the server has refused, or has yet to accept. */
let typing: HTMLInputElement | undefined;

/** Drops the formulas that no run names, and numbers the rest afresh. */
function dropUnused(link: Link): void {
  const numbers = link.runs.map((_, run) => Number(link.getRun(run, "schedule")));
  const used = [...new Set(numbers.filter((number) => number > 0))].sort((a, b) => a - b);
  const formulas = link.getAll("schedule");
  link.setAll(
    "schedule",
    used.map((number) => formulas[number - 1] ?? FIRST_FORMULA),
  );
  for (const [run, number] of numbers.entries()) {
    if (number > 0) link.setRun(run, "schedule", used.indexOf(number) + 1);
  }
}

function choose(event: Event): void {
  const menu = event.target as HTMLSelectElement;
  if (!menu.matches('select[data-key="schedule"]') || !store.aligned) return;
  const run = runOf(menu);
  if (menu.value !== "new" && !Number(store.link.getRun(run, "schedule"))) return;
  event.stopPropagation();
  store.edit((link) => {
    const formulas = [...link.getAll("schedule"), FIRST_FORMULA];
    const choice = { new: formulas.length, constant: "" }[menu.value] ?? menu.value;
    for (const key of ["every", "factor", "over"]) link.setRun(run, key, "");
    dropUnused(link.setAll("schedule", formulas).setRun(run, "schedule", choice));
  });
}

function showError(box: HTMLElement, message: string): void {
  setText(find(".error", find(`#${box.id}-note`)), message);
  setAttribute(box, "aria-invalid", String(message !== ""));
}

function type({ target }: Event): void {
  if (!(target instanceof HTMLInputElement) || !target.dataset.schedule) return;
  const place = Number(target.dataset.schedule) - 1;
  typing = target;
  showError(target, "");
  if (!target.value.trim()) return;
  store.edit((link) => link.setAll("schedule", link.getAll("schedule").with(place, target.value)), {
    gesture: target.id,
  });
}

function showFormulas(): void {
  for (const box of findAll<HTMLInputElement>("[data-schedule]")) {
    const formula = store.link.getAll("schedule")[Number(box.dataset.schedule) - 1] ?? "";
    if (box === typing || box.value === formula) continue;
    box.value = formula;
    showError(box, "");
  }
}

export function startTypedSchedules(): void {
  document.addEventListener("change", choose, { capture: true });
  document.addEventListener("input", type);
  store.on(
    "refusal",
    ({ field, message }) => field === "schedule" && typing?.isConnected && showError(typing, message),
  );
  store.on("edit", ({ gesture }) => {
    if (gesture !== typing?.id) typing = undefined;
  });
  // After the rows have been put in.
  store.on(["scene", "link"], coalesced(showFormulas));
  showFormulas();
}
