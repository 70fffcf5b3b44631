// Ties an element with data-key to its value in the link. See web/templates for the attributes.
import { round } from "../core/format";
import type { Link } from "../core/link";
import { type Edit, store } from "../core/store";

const RATE_SCALE = "*lr";

/** The rates that the η scale multiplies, and the factor last applied. The link holds only the products. */
let rates = { base: [] as number[], factor: 1 };

const product = (rate: number, factor: number): number => (factor === 1 ? rate : round(rate * factor, 4));

function runsOf(element: HTMLElement): number[] | undefined {
  return element.dataset.runs?.split(",").map(Number);
}

/** If anything else has changed a rate, the scale starts again from 1. */
function rateFactor(link: Link, runs: number[]): number {
  const now = runs.map((run) => Number(link.getRun(run, "lr")));
  const { base, factor } = rates;
  if (base.length !== now.length || base.some((rate, i) => product(rate, factor) !== now[i])) {
    rates = { base: now, factor: 1 };
  }
  return rates.factor;
}

/** Returns the element's value: one for each run that it drives. */
export function valuesOf(element: HTMLElement): string[] {
  const { key = "", absent = "" } = element.dataset;
  const { link } = store;
  const runs = runsOf(element);
  if (runs && key === RATE_SCALE) return [String(rateFactor(link, runs))];
  return (runs?.map((run) => link.getRun(run, key)) ?? [link.get(key)]).map((value) => value || absent);
}

export function write(element: HTMLElement, value: string, how: Edit): void {
  const { key = "", absent, clears } = element.dataset;
  const runs = runsOf(element);
  store.edit(
    (link) => {
      if (key === "seed") {
        setSeed(link, value);
      } else if (!runs) {
        link.delete(...(clears?.split(" ") ?? [])).set(key, value);
      } else if (key === RATE_SCALE) {
        rateFactor(link, runs);
        const factor = Number(value || 1);
        rates.factor = factor;
        // What is no number goes to the server as typed, to be refused by name.
        for (const [i, run] of runs.entries()) {
          link.setRun(run, "lr", factor >= 0 ? product(rates.base[i] ?? 0, factor) : value);
        }
      } else {
        for (const run of runs) writeRun(link, run, key, value === absent ? "" : value, clears);
      }
    },
    { ...how, runs },
  );
}

/** Changes the batches and the noise, and leaves the built-in data as it is. */
export function setSeed(link: Link, seed: string): void {
  link.set("dataseed", link.get("dataseed") || link.get("seed")).set("seed", seed);
}

function writeRun(link: Link, run: number, key: string, value: string, clears = ""): void {
  for (const [name = "", untouched] of clears.split(" ").map((pair) => pair.split(":"))) {
    if (link.getRun(run, name) === untouched) link.setRun(run, name, "");
  }
  if (key === "schedule" && !value) for (const part of ["every", "factor", "over"]) link.setRun(run, part, "");
  link.setRun(run, key, value);
}
