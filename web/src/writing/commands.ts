// What the editor's buttons do to the text. Each is given the page that is open, in a text that the server has read.
import { addressOf } from "../core/address";
import { Link } from "../core/link";
import { playhead } from "../core/playhead";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { pane, slides } from "../lesson/pages";
import { linesOf } from "../lesson/source";
import { say } from "../lesson/texts";
import { box, insertBlock, offsetOf, replace, select } from "./text";

const spanOf = (page: number): [number, number] => linesOf(page).map(offsetOf) as [number, number];

const sceneLineOf = (page: number): number => Number(slides()[page]?.dataset.sceneLine ?? 0);

const hasScenes = (): boolean => slides().some((_, page) => sceneLineOf(page) > 0);

/** Returns the address of the scene on the plot, paused if it is. */
async function sceneAddress(): Promise<string | undefined> {
  if (!store.visibleScene) return void toast(say("hidden"));
  const paused = !playhead.playing && playhead.step < playhead.length;
  const link = store.link.copy().deleteAll("embedding").delete("play", "tuned");
  // It is the task that has hidden the runs, and not the author.
  if (!store.shownRuns.length && pane.querySelector('section:not([hidden]) [data-kind="answer"]'))
    for (const run of link.runs.keys()) link.setRun(run, "hide", "");
  return addressOf(link.set("step", paused ? playhead.step : ""));
}

export async function addPage(page: number): Promise<void> {
  const address = await sceneAddress();
  const at = hasScenes() ? spanOf(page)[1] : box.value.length;
  if (address) insertBlock(at, `## ${say("heading")}\n\n${address}`, say("heading"));
}

export async function updatePage(page: number): Promise<void> {
  const address = await sceneAddress();
  if (!address) return;
  const line = sceneLineOf(page);
  if (!line) return insertBlock(spanOf(page)[1], address);
  const old = box.value.split("\n")[line - 1] ?? "";
  const label = /^\s*\[[^\]]*\]/.exec(old)?.[0];
  replace(offsetOf(line - 1), offsetOf(line - 1) + old.length, label ? `${label}(${address})` : address);
}

/** Returns where a page's own text is. The first page also holds the lesson's summary, which stays where it is. */
function ownSpanOf(page: number): [number, number] {
  const [from, to] = spanOf(page);
  const beforeScene = box.value.slice(from, sceneLineOf(page) ? offsetOf(sceneLineOf(page) - 1) : to);
  return [page === 0 ? from + Math.max(0, beforeScene.search(/^##? /m)) : from, to];
}

/** Swaps a page with the one before it (by −1) or after it (by 1). */
export function movePage(page: number, by: number): void {
  const first = Math.min(page, page + by);
  if (first < 0 || first + 1 >= slides().length) return;
  const [[from, middle], [, to]] = [ownSpanOf(first), spanOf(first + 1)];
  const [earlier, later] = [box.value.slice(from, middle).trimEnd(), box.value.slice(middle, to).trimEnd()];
  replace(from, to, `${later}\n\n${earlier}${to < box.value.length ? "\n\n" : "\n"}`);
  select(by < 0 ? from : from + later.length + 2);
}

export function removePage(page: number): void {
  const [from, to] = ownSpanOf(page);
  if (hasScenes() && from < to) replace(from, to, "");
}

/** Returns the lines of a task about a page's first run. */
function taskText(kind: string, page: number): string {
  const link = new Link(new URL(slides()[page]?.dataset.scene ?? "", location.href).search);
  if (kind === "number") return "answer: x at 1";
  if (kind === "write") return `write: ${link.methods[0]?.replace("custom", "momentum")}`;
  const keys = ["lr", "gamma", "radius"].filter((key) => link.getRun(0, key));
  return `goal: loss < 1e-6\nchange: ${keys.join(", ")}`;
}

export async function insert(piece: string, page: number): Promise<void> {
  const [from, to] = [box.selectionStart, box.selectionEnd];
  const chosen = box.value.slice(from, to);
  const lineEnd = `${box.value}\n`.indexOf("\n", to);
  const tex = chosen || "\\theta \\leftarrow \\theta - \\eta g";
  if (piece === "maths") {
    replace(from, to, `$${chosen || "\\eta"}$`, chosen || "\\eta");
  } else if (piece === "displayed") {
    insertBlock(lineEnd, `$$${tex}$$`, tex);
  } else if (piece === "answer") {
    insertBlock(lineEnd, `> ${say("answer")}${say("answer_text")}`, say("answer_text"));
  } else if (piece === "variant") {
    const [address, words] = [await sceneAddress(), chosen || say("variant")];
    if (address) replace(from, to, `[${words}](${address})`, words);
  } else if (hasScenes()) {
    const lines = taskText(piece, page);
    insertBlock(spanOf(page)[1], `\`\`\`task\n${lines}\npoints: 1\n\`\`\``, /: (.*)/.exec(lines)?.[1]);
  } else {
    toast(say("no_page"));
  }
}
