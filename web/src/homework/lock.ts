// While a task is open, the scene is the task's but for the keys that it lets a student change.
import { boot } from "../core/boot";
import { findAll } from "../core/dom";
import type { Link } from "../core/link";

const NUMERIC = [...new Set([...boot.keys.surface, ...boot.keys.paths])];

export const keysOf = (card: HTMLElement): string[] =>
  findAll("[data-key]", card).map(({ dataset }) => dataset.key ?? "");

/** Returns a link with a task's scene in it, and its own way of looking at that. */
export function heldTo(task: Link, link: Link, free: string[] = []): Link {
  const held = link.copy();
  for (const key of NUMERIC) held.setAll(key, task.getAll(key));
  for (const key of free) if (link.getRun(0, key) !== task.getRun(0, key)) held.setRun(0, key, link.getRun(0, key));
  return held;
}

/** Compares two scenes' numbers, in whatever order their keys are. */
export function isSameScene(a: Link, b: Link): boolean {
  const spell = (link: Link): string =>
    JSON.stringify(
      NUMERIC.map((key) => link.getAll(key).map((value) => (key === "run" ? value.split(",").sort() : value))),
    );
  return spell(a) === spell(b);
}
