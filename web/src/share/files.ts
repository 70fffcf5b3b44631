// Opens a file that was dropped or chosen: a scene file, or else a table.
import { navigate } from "../core/address";
import { boot, text } from "../core/boot";
import { make } from "../core/dom";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { post, Refused } from "../net/api";
import { BadFile, isSceneFile, PAGE_KEYS, readSceneFile, type SceneFile } from "./scene-file";

/** Room for the largest table once JSON has escaped it, and its link. */
const LARGEST_FILE = 3 * boot.limits.tableBytes;

/** Spreadsheets save text as UTF-8, as UTF-16 with a byte order mark, or in the system's old encoding. */
function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(boot.language === "zh" ? "gb18030" : "windows-1252").decode(bytes);
  }
}

async function readText(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) {
    throw new BadFile(text("file.too_big", { file: file.name, bytes: boot.limits.tableBytes }));
  }
  const content = await file.arrayBuffer().then(
    (buffer) => decode(new Uint8Array(buffer)),
    () => undefined,
  );
  if (content === undefined || content.includes("\0")) throw new BadFile(text("file.unreadable", { file: file.name }));
  return content;
}

async function openScene({ link, table }: SceneFile): Promise<void> {
  for (const key of PAGE_KEYS) link.set(key, store.link.get(key));
  // The server checks the link, and the table against its hash, before anything on the page changes.
  const checked = await post("/api/run", link.copy().set("data", table ?? ""));
  await checked.body?.cancel();
  if (table) store.tables.set(link.get("table"), table);
  navigate(link);
}

export async function openFile(file: File): Promise<void> {
  try {
    const content = await readText(file);
    if (isSceneFile(file.name, content)) await openScene(readSceneFile(content));
    else (await import("../panels/own-table")).useTable(content);
  } catch (error) {
    if (error instanceof BadFile) toast(error.message);
    else if (error instanceof Refused) toast(text("file.refused", { cause: error.message }));
    else throw error;
  }
}

const chooser = make("input", { type: "file" });
chooser.addEventListener("change", () => chooser.files?.[0] && openFile(chooser.files[0]));

export function chooseFile(): void {
  chooser.value = ""; // Or choosing the same file again would be no change.
  chooser.click();
}
