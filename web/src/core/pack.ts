// The index of lessons uses this too, so it imports nothing of the plot's page.
import { deflateSync } from "fflate";

let lastPacked = { text: "", packed: "" };

/** Compresses a table or a lesson for a link's fragment: raw deflate, in URL-safe base64. */
export function pack(text: string): string {
  if (text !== lastPacked.text) {
    const bytes = deflateSync(new TextEncoder().encode(text));
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    lastPacked = { text, packed: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") };
  }
  return lastPacked.packed;
}
