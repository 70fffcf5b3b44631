import { boot } from "./boot";
import { fromBase64 } from "./bytes";

let lastPacked = { table: "", packed: "" };

/** Compresses a table for a link's fragment: raw deflate, in URL-safe base64. */
export async function pack(table: string): Promise<string> {
  if (table !== lastPacked.table) {
    const stream = new Blob([table]).stream().pipeThrough(new CompressionStream("deflate-raw"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    lastPacked = { table, packed: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") };
  }
  return lastPacked.packed;
}

/** Undoes pack. It throws if the text is damaged, or swells past the limit on tables. */
export async function unpack(packed: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      size += chunk.length;
      if (size > boot.limits.tableBytes) throw new RangeError("The table is too large");
      output.enqueue(chunk);
    },
  });
  const bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit);
  // A byte order mark counts in the table's hash, so it must survive.
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await new Response(stream).arrayBuffer());
}
