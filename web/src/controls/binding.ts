// Ties an element with data-key to its value in the link. See web/templates for the attributes.
import { round } from "../core/format";
import type { Link } from "../core/link";
import { type Edit, store } from "../core/store";

/** Each run's η when the shared slider was grabbed, so that rounding does not pile up over a drag. */
let rates: number[] = [];

const isShared = (element: HTMLElement): boolean => "able" in element.dataset;
const isSharedRate = (element: HTMLElement): boolean => isShared(element) && element.dataset.key === "lr";

const searches = (link: Link, run: number): boolean => !["", "none"].includes(link.getRun(run, "search"));

/** Reports whether the tab that is open is about one run. */
export function isFocused(): boolean {
  return ["step", "tune"].includes(store.link.get("tab"));
}

/** Returns the runs that an element drives, by their places in the link; nothing for a key of the whole scene. */
export function runsOf(element: HTMLElement): number[] | undefined {
  const { runs, usual = "", able = "" } = element.dataset;
  if (!isShared(element)) return runs && !store.aligned ? [] : runs?.split(",").map(Number);
  const link = store.link.runs.length ? store.link : (store.scene?.link ?? store.link);
  const { methods } = link;
  const among = (list: string, run: number): boolean =>
    methods[run] === "custom"
      ? list !== "" && link.getRun(run, element.dataset.key ?? "") !== ""
      : list.split(" ").includes(methods[run] ?? "?");
  const shown = [...methods.keys()].filter((run) => link.getRun(run, "hide") !== "1");
  // Under a line search η is only the first length tried, and stays in the run's own row.
  const fits = (run: number): boolean => !isSharedRate(element) || !searches(link, run);
  if (isFocused() || methods.length === 1)
    return [store.focused?.index ?? 0].filter((run) => among(able, run) && fits(run));
  const isFirst = (run: number): boolean => shown.find((other) => methods[other] === methods[run]) === run;
  return shown.filter((run) => among(usual, run) && fits(run) && (isSharedRate(element) || isFirst(run)));
}

/** Returns the element's value: one for each run that it drives. The shared η is its first run's. */
export function valuesOf(element: HTMLElement): string[] {
  const { key = "", absent = "", entry } = element.dataset;
  const { link } = store;
  if (entry) return [link.get(key).split(",")[Number(entry)] ?? ""];
  const runs = runsOf(element)?.slice(0, isSharedRate(element) ? 1 : undefined);
  return (runs?.map((run) => link.getRun(run, key)) ?? [link.get(key)]).map((value) => value || absent);
}

export function write(element: HTMLElement, value: string, how: Edit): void {
  const { key = "", absent, clears, entry } = element.dataset;
  const runs = runsOf(element);
  if (runs?.length === 0) return;
  store.edit(
    (link) => {
      if (key === "seed") setSeed(link, value);
      else if (entry) link.set(key, withEntry(link.get(key).split(","), Number(entry), value));
      else if (!runs) link.delete(...(clears?.split(" ") ?? [])).set(key, value);
      else if (isSharedRate(element)) writeRates(link, runs, value);
      else for (const run of runs) writeRun(link, run, key, value === absent ? "" : value, clears);
    },
    { ...how, runs },
  );
}

/** Edits a region. The server places a new shape, but a disc and a diamond share their numbers, to be compared. */
function withEntry(entries: string[], entry: number, value: string): string {
  const alike = [entries[0], value].sort().join() === "diamond,disc";
  return entry || alike ? Object.assign(entries, { [entry]: value }).join() : value;
}

/** Sets the first run's η, and the others' in proportion. What is no rate goes to the server as typed, to be refused. */
function writeRates(link: Link, [first = 0, ...others]: number[], value: string): void {
  if (!store.lastEdit.dragging) rates = link.runs.map((_, run) => Number(link.getRun(run, "lr") || Number.NaN));
  const factor = Number(value) / (rates[first] ?? 0);
  link.setRun(first, "lr", value);
  for (const run of others) {
    const rate = (rates[run] ?? 0) * factor;
    if (rate > 0 && Number.isFinite(rate)) link.setRun(run, "lr", factor === 1 ? rate : round(rate, 4));
  }
}

/** Changes the batches and the noise, and leaves the built-in data as it is. */
export function setSeed(link: Link, seed: string): void {
  link.set("dataseed", link.get("dataseed") || link.get("seed")).set("seed", seed);
}

function writeRun(link: Link, run: number, key: string, value: string, clears = ""): void {
  for (const [name = "", untouched] of clears.split(" ").map((pair) => pair.split(":"))) {
    if (link.getRun(run, name) === untouched) link.setRun(run, name, "");
  }
  const drop = (...keys: string[]): void => {
    for (const name of keys) link.setRun(run, name, "");
  };
  const searched = searches(link, run);
  if (key === "schedule" && !value) drop("every", "factor", "over");
  // A new batch run shuffles, as real training does.
  if (key === "batch" && !link.getRun(run, key)) link.setRun(run, "sampling", "shuffle");
  if (key === "average") drop("as");
  link.setRun(run, key, value);
  if (searched !== searches(link, run)) drop("lr", "c1", "c2", "shrink", "noise");
}
