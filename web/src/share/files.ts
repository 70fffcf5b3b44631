// Opens a file that was dropped or chosen: a lesson, a scene file, or else a table.
import { navigate } from "../core/address";
import { boot, embedded, text } from "../core/boot";
import { make } from "../core/dom";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { post, Refused } from "../net/api";
import { BadFile, isSceneFile, readSceneFile, type SceneFile } from "./scene-file";

/** Room for the largest table once JSON has escaped it, and its link. */
const LARGEST_FILE = 3 * boot.limits.tableBytes;

async function readText(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) {
    throw new BadFile(text("file.too_big", { file: file.name, bytes: boot.limits.tableBytes }));
  }
  const reader = new FileReader();
  reader.readAsText(file); // Unlike file.text(), it heeds the UTF-16 mark of a spreadsheet's "Unicode text".
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const content = reader.result as string | null;
  if (content === null || content.includes("\0")) throw new BadFile(text("file.unreadable", { file: file.name }));
  return content;
}

async function openScene({ link, table }: SceneFile): Promise<void> {
  for (const key of boot.keys.embedding) link.set(key, store.link.get(key));
  // The server checks the link, and the table against its hash, before anything on the page changes.
  const checked = await post("/api/run", link.copy().set("data", table ?? ""));
  await checked.body?.cancel();
  if (table) store.tables.set(link.get("table"), table);
  navigate(link);
}

async function openLesson(name: string, source: string): Promise<void> {
  const [{ fitsInLink }, { lessonAddress }] = await Promise.all([
    import("../core/table-text"),
    import("../lesson/carried"),
  ]);
  if (!fitsInLink(source)) throw new BadFile(text("file.too_big", { file: name, bytes: boot.limits.tableBytes }));
  const address = lessonAddress(source, store.link.get("lang"));
  if (embedded) location.assign(address.replace("/", "/embed"));
  else location.assign(address);
}

export async function openFile(file: File): Promise<void> {
  try {
    const content = await readText(file);
    if (/\.(md|markdown)$/i.test(file.name)) return await openLesson(file.name, content);
    if (isSceneFile(file.name, content)) await openScene(readSceneFile(content));
    else if (!(await (await import("../check/dialog")).offerPath(content)))
      (await import("../tabs/data/own-table")).useTable(content);
    if (content.includes("\uFFFD")) toast(text("file.not_unicode", { file: file.name }));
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
