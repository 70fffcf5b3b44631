import { boot } from "./boot";
import type { scene } from "./protocol";

/** Left, right, bottom and top. */
export type Box = [number, number, number, number];
export type Point = [number, number];

/** A scene's keys and values. The page only replaces values and joins them: the server judges them. */
export class Link {
  /** Links share pairs, so none is changed in place. They are read by index, which is quicker than destructuring in a drag's cold code. */
  private pairs: [string, string][];

  /** The query must be in the server's own spelling, where a + is always escaped. */
  constructor(query: string) {
    this.pairs = query ? [...new URLSearchParams(query)] : [];
  }

  copy(): Link {
    const link = new Link("");
    link.pairs = [...this.pairs];
    return link;
  }

  /** Returns a key's value, or the default of a key about the screen, or "". */
  get(key: string): string {
    return this.pairs.find((pair) => pair[0] === key)?.[1] ?? boot.defaults[key] ?? "";
  }

  numbers(key: string): number[] {
    const value = this.get(key);
    return value ? value.split(",").map(Number) : [];
  }

  /** Sets a key in place. An empty or default value removes it. */
  set(key: string, value: string | number): this {
    const content = String(value);
    if (content === "" || content === boot.defaults[key]) return this.delete(key);
    const at = this.pairs.findIndex((pair) => pair[0] === key);
    this.pairs[at < 0 ? this.pairs.length : at] = [key, content];
    return this;
  }

  delete(...keys: string[]): this {
    this.pairs = this.pairs.filter((pair) => !keys.includes(pair[0]));
    return this;
  }

  /** Removes the keys that have an effect. */
  deleteAll(effect: scene.Effect): this {
    return this.delete(...boot.keys[effect]);
  }

  /** Returns a copy with only the keys that have any of the effects. */
  only(...effects: scene.Effect[]): Link {
    const link = new Link("");
    link.pairs = this.pairs.filter((pair) => effects.some((effect) => boot.keys[effect].includes(pair[0])));
    return link;
  }

  /** Returns a copy with only the keys that decide the runs' numbers. */
  numeric(): Link {
    return this.only("surface", "paths");
  }

  /** Returns the values of a key that may repeat. */
  getAll(key: string): string[] {
    return this.pairs.filter((pair) => pair[0] === key).map((pair) => pair[1]);
  }

  /** Replaces all the values of a key, in place. */
  setAll(key: string, values: string[]): this {
    const at = this.pairs.findIndex((pair) => pair[0] === key);
    this.delete(key);
    this.pairs.splice(at < 0 ? this.pairs.length : at, 0, ...values.map((value): [string, string] => [key, value]));
    return this;
  }

  get runs(): string[] {
    return this.getAll("run");
  }

  set runs(runs: string[]) {
    this.setAll("run", runs);
  }

  get methods(): string[] {
    return this.runs.map((run) => run.split(",", 1)[0] ?? "");
  }

  /** Returns one value of a run, or "". */
  getRun(run: number, key: string): string {
    const spelling = this.pairs[this.placeOf(run)]?.[1] ?? "";
    const at = spelling.indexOf(`,${key}:`);
    if (at < 0) return "";
    const end = spelling.indexOf(",", at + 1);
    return spelling.slice(at + key.length + 2, end < 0 ? undefined : end);
  }

  /** Sets one value of a run. An empty value removes it. A comma would end it, so a lookalike stands in, to be refused. */
  setRun(run: number, key: string, value: string | number): this {
    const at = this.placeOf(run);
    const entries = this.pairs[at]?.[1].split(",").filter((pair) => !pair.startsWith(`${key}:`));
    if (value !== "") entries?.push(`${key}:${String(value).replaceAll(",", "‚")}`);
    if (entries) this.pairs[at] = ["run", entries.join(",")];
    return this;
  }

  private placeOf(run: number): number {
    let before = run;
    return this.pairs.findIndex((pair) => pair[0] === "run" && before-- === 0);
  }

  /** Takes back what changed from one link to another, except where it has changed again since. */
  revert(before: Link, after: Link): this {
    const sameRuns = String(this.runs) === String(after.runs);
    for (const [key] of [...before.pairs, ...after.pairs]) {
      if (JSON.stringify(this.getAll(key)) === JSON.stringify(after.getAll(key))) this.setAll(key, before.getAll(key));
    }
    if (!sameRuns && String(before.methods) === String(after.methods)) {
      for (const [run, spelling] of after.runs.entries()) {
        for (const [, key = ""] of `${spelling},${before.runs[run]}`.matchAll(/,(\w+):/g)) {
          const [old, value] = [before.getRun(run, key), after.getRun(run, key)];
          // A run may have moved up the list since.
          const now = this.methods.findIndex(
            (method, i) => method === after.methods[run] && this.getRun(i, key) === value,
          );
          if (old !== value && now >= 0) this.setRun(now, key, old);
        }
      }
    }
    return this;
  }

  toString(): string {
    return this.pairs.map((pair) => `${encode(pair[0])}=${encode(pair[1])}`).join("&");
  }
}

/** Leaves commas and colons readable, and escapes the brackets and stars that chat programs take for markup. */
function encode(value: string): string {
  if (/^[\w.,:-]*$/.test(value)) return value;
  return encodeURIComponent(value.replace(/\p{Cs}/gu, "\uFFFD"))
    .replace(/%2C|%3A/g, decodeURIComponent)
    .replace(/[!'()*~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}
