import { deflateSync, inflateSync } from "fflate";
import { boot } from "./boot";
import { fromBase64 } from "./bytes";

let lastPacked = { table: "", packed: "" };

/** Compresses a table for a link's fragment: raw deflate, in URL-safe base64. */
export function pack(table: string): string {
  if (table !== lastPacked.table) {
    const bytes = deflateSync(new TextEncoder().encode(table));
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    lastPacked = { table, packed: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") };
  }
  return lastPacked.packed;
}

/** Undoes pack. It throws if the text is damaged, or swells past the limit on tables. */
export function unpack(packed: string): string {
  const out = new Uint8Array(boot.limits.tableBytes + 1);
  const bytes = inflateSync(fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/")), { out });
  if (bytes.length >= out.length) throw new RangeError("The table is too large");
  // A byte order mark counts in the table's hash, so it must survive.
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}
