import { make } from "../core/dom";

/** The browser may still be reading a file for a while after the click. */
const KEEP_FOR = 60_000;

/** Returns a name that every file system takes, from the words of a title. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["downhill"];
  return `${[...words.join("-")].slice(0, 48).join("")}.${extension}`;
}

export function save(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FOR);
}
