// The Grade dialog. The files stay in this page, and go to the server together whenever the pile changes.
import { boot, text } from "../core/boot";
import { find, make, onAction, setText, show } from "../core/dom";
import type { server } from "../core/protocol";
import { lessonTitle } from "../lesson/options";
import { readSource } from "../lesson/source";
import { say } from "../lesson/texts";
import { lines, Refused, send } from "../net/api";
import { fileName, save } from "../share/save";
import { gradeTable } from "./grade-table";
import { showAnswer } from "./task";

const dialog = find<HTMLDialogElement>("#grading");
const bar = find<HTMLProgressElement>("progress", dialog);
const status = find("#grade-status");
const place = find("#grade-table");
const maxBytes = Number(place.dataset.maxBytes);

let pile: File[] = [];
/** The hand-ins that the teacher has left out, by their rows from 1. */
const skipped = new Set<number>();
let result: server.GradeLine | undefined;
let job: AbortController | undefined;

export function openGrading(): void {
  find<HTMLDialogElement>("#lesson-options").close();
  if (!dialog.open) dialog.showModal();
}

function showResult(): void {
  const rows = result?.rows ?? [];
  const count = rows.filter(({ counts }) => counts).length;
  setText(status, result ? say("graded", { count, others: rows.length - count }) : "");
  show(find("#grade-files"), Boolean(result));
  place.replaceChildren(...(result ? [gradeTable(rows, skipped)] : []));
}

async function ask(files: File[], signal: AbortSignal): Promise<server.GradeLine> {
  if (files.reduce((sum, { size }) => sum + size, 0) > maxBytes)
    throw new Refused({ field: "handin", message: say("too_big", { max: maxBytes >> 20 }) });
  const body = new FormData();
  const values = { format: "lines", lang: boot.language, lesson: await readSource() };
  for (const [key, value] of Object.entries(values)) body.set(key, value);
  for (const row of skipped) body.append("skip", String(row));
  for (const file of files) body.append("handin", file);
  for await (const line of lines<server.GradeLine>(await send("/api/grade", body, signal))) {
    if (line.rows) return line;
    bar.value = line.done / line.of;
  }
  throw new Error("The grades were cut short");
}

/** Grades a pile. If that fails, the last pile and its grades stay. */
async function grade(files: File[]): Promise<void> {
  job?.abort();
  job = new AbortController();
  const { signal } = job;
  const before = pile;
  pile = files;
  bar.removeAttribute("value");
  show(bar, true);
  try {
    result = await ask(files, signal);
    showResult();
  } catch (error) {
    if (signal.aborted) return;
    pile = before;
    setText(status, error instanceof Refused ? error.message : text("no_answer"));
  }
  show(bar, false);
}

export function addFiles(files: File[]): void {
  openGrading();
  const isSame = (a: File, b: File): boolean =>
    a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;
  void grade([...pile, ...files.filter((file) => !pile.some((other) => isSame(file, other)))]);
}

const chooser = make("input", { type: "file", multiple: true });
chooser.addEventListener("change", () => chooser.files?.length && addFiles([...chooser.files]));

onAction({
  grade_choose: () => {
    chooser.value = "";
    chooser.click();
  },
  grade_save: ({ value }) =>
    save(new Blob([result?.files?.[value] ?? ""], { type: "text/csv" }), fileName(`${value} ${lessonTitle()}`, "csv")),
  grade_clear: () => {
    job?.abort();
    [pile, result] = [[], undefined];
    skipped.clear();
    show(bar, false);
    showResult();
  },
  grade_skip: ({ value }) => {
    if (!skipped.delete(Number(value))) skipped.add(Number(value));
    void grade(pile);
  },
  grade_show: ({ value }) => {
    const [row = 0, task = 0] = value.split(",").map(Number);
    const { student = "", marks = [] } = result?.rows?.[row] ?? {};
    dialog.close();
    showAnswer(task, student, marks[task]?.answer ?? "");
  },
});
