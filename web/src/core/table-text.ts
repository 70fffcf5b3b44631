import { inflateSync } from "fflate";
import { boot } from "./boot";
import { fromBase64 } from "./bytes";

export { pack } from "./pack";

/** A lesson is packed as a table is, and has the same limit. */
export function fitsInLink(source: string): boolean {
  return new Blob([source]).size <= boot.limits.tableBytes;
}

/** Undoes pack. It throws if the text is damaged, or swells past the limit on tables. */
export function unpack(packed: string): string {
  const out = new Uint8Array(boot.limits.tableBytes + 1);
  const bytes = inflateSync(fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/")), { out });
  if (bytes.length >= out.length) throw new RangeError("The table is too large");
  // A byte order mark counts in the table's hash, so it must survive.
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}
