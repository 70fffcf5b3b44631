// A lesson's Markdown. The server reads one that the browser holds, and keeps nothing of it.
import { address } from "../core/address";
import { boot, text } from "../core/boot";
import { find, make, show } from "../core/dom";
import type { server } from "../core/protocol";
import { store } from "../core/store";
import { unpack } from "../core/table-text";
import { toast } from "../core/toast";
import { Refused, send } from "../net/api";
import { request, role } from "../net/session";
import { id, isSent, lesson, pane, showPages, slides, turnTo } from "./pages";
import { say } from "./texts";

const RETRY_MILLISECONDS = 2000;
/** The server cuts a page for the class at fewer bytes than this. */
const LONGEST_EXCERPT = 8200;

const faultList = find("#lesson-faults");
/** The text that the pages on screen were made from. */
let shownSource = "";
let current: (() => string) | undefined;

/** Says where the text is while it is being written. */
export function takeSourceFrom(editor: () => string): void {
  current = editor;
}

export async function readSource(): Promise<string> {
  if (isSent) return current?.() ?? shownSource;
  const response = await fetch(`/lesson.md?${new URLSearchParams({ lesson: id, lang: boot.language })}`).catch(
    () => {},
  );
  if (!response?.ok) throw new Refused({ field: "", message: text("no_answer") });
  return response.text();
}

export function showFaults(faults: server.LineFault[]): void {
  const items = faults.map(({ line, message, warning }) => {
    const words = line ? say("line", { line, message }) : message.replace(/^./, (first) => first.toUpperCase());
    const content = line && current ? make("button", { type: "button", value: String(line) }, words) : words;
    // A draft that has no scene yet has only just begun.
    const isHint = warning || (current && !line && slides().length === 1);
    return make("li", { className: isHint ? "note" : "error" }, content);
  });
  faultList.replaceChildren(...items);
  show(faultList, items.length > 0);
}

/** Returns a page's first line, and the line after its last, counted from 0. */
export function linesOf(index: number): [number, number] {
  const [page, next] = slides().slice(index);
  return [Number(page?.dataset.line ?? 1) - 1, next ? Number(next.dataset.line) - 1 : shownSource.split("\n").length];
}

function pageForClass(): string {
  if (store.link.get("lesson") !== id) return "";
  const page = shownSource.split("\n").slice(...linesOf(Number(store.link.get("slide")) - 1));
  return page
    .join("\n")
    .replace(/#data=[\w-]+/g, "")
    .slice(0, LONGEST_EXCERPT);
}

/** Has the server read a text, and shows its pages. A reader is told only of errors; an author of warnings too. */
export async function showSource(source: string): Promise<void> {
  const body = new FormData();
  for (const [key, value] of Object.entries({ id, lang: boot.language, lesson: source })) body.set(key, value);
  const answer: server.LessonAnswer = await (await send("/api/lesson", body)).json();
  shownSource = source;
  const title = find("#lesson-title");
  title.innerHTML = answer.titleHTML;
  pane.innerHTML = answer.html;
  [title.lang, pane.lang, lesson.dataset.fingerprint] = [answer.language, answer.language, answer.fingerprint];
  document.title = document.title.replace(lesson.dataset.title ?? "", () => answer.title);
  lesson.dataset.title = answer.title;
  const faults = answer.faults.filter(({ warning }) => current || !warning);
  showFaults(faults);
  role.page = pageForClass;
  if (role.annotate) request();
  // The scene does not wait for the typesetter.
  showPages().then(
    (untypeset) => warnOfTeX(source, untypeset, faults),
    () => toast(text("load_failed")),
  );
}

function warnOfTeX(source: string, untypeset: string[], faults: server.LineFault[]): void {
  if (!current || shownSource !== source) return;
  for (const tex of untypeset) {
    const line = source.slice(0, Math.max(0, source.indexOf(tex))).split("\n").length;
    faults.push({ line, message: say("bad_tex", { tex: tex.slice(0, 40) }), warning: true });
  }
  if (untypeset.length) showFaults(faults);
}

/** Shows why a text could not be read, and reports whether it is worth sending again. */
export function showRefusal(error: unknown, unreachable = text("no_answer")): boolean {
  if (!(error instanceof Refused)) throw error;
  const passing = !error.refusal.field || Boolean(error.refusal.busy);
  showFaults([{ line: 0, message: passing ? unreachable : error.message, warning: passing }]);
  return passing;
}

/** Whether the address named no scene, so that the lesson's page should bring its own. */
export const opensOnPage: boolean = !/(^|&)(v|surface|f|run)=/.test(boot.link);

/** Opens the lesson in the link's fragment. */
export async function openCarried(): Promise<void> {
  let source: string;
  try {
    source = unpack(address.lesson.replace("lesson=", "")).replace(/\r\n?/g, "\n");
  } catch {
    source = "";
  }
  if (!source) return showFaults([{ line: 0, message: say("cut"), warning: false }]);
  try {
    await showSource(source);
    if (opensOnPage) await turnTo(Number(store.link.get("slide")) - 1, { quiet: true });
  } catch (error) {
    if (showRefusal(error)) setTimeout(openCarried, RETRY_MILLISECONDS);
  }
}
