import { make } from "../core/dom";
import type { server } from "../core/protocol";
import { say } from "../lesson/texts";
import { cards } from "./progress";

function button(action: string, value: string, label: string, title = ""): HTMLElement {
  const element = make("button", { type: "button", className: "quiet", value, title }, label);
  element.dataset.action = action;
  return element;
}

function rowOf(row: server.GradeRow, index: number, tasks: number, skipped: boolean): HTMLElement {
  const marks = Array.from({ length: tasks }, (_, task) => {
    const mark = row.marks[task];
    if (!mark) return make("td");
    const shown = button("grade_show", `${index},${task}`, String(mark.points), mark.message || say("unanswered"));
    return make("td", { className: mark.points ? "right" : "" }, shown);
  });
  const note = make("td", { className: "note" }, row.note && `${row.file}: ${row.note} `);
  if (skipped || (row.marks.length && !row.counts))
    note.append(button("grade_skip", String(index + 1), say(skipped ? "unskip" : "skip")));
  const total = make("td", {}, row.counts ? String(row.total) : "");
  return make("tr", {}, row.student ? make("th", { scope: "row" }, row.student) : make("td"), ...marks, total, note);
}

/** Returns the table of grades, with each task's success rate, and first the rows that need the teacher. */
export function gradeTable(rows: server.GradeRow[], skipped: Set<number>): HTMLElement {
  const tasks = [...cards().keys()];
  const counted = rows.filter(({ counts }) => counts);
  const rate = (task: number): string =>
    counted.length
      ? `${Math.round((100 * counted.filter(({ marks }) => marks[task]?.points).length) / counted.length)}%`
      : "";
  const names = [say("student"), ...tasks.map((task) => say("task", { number: task + 1 })), say("total"), say("note")];
  const byId = new Intl.Collator(undefined, { numeric: true }).compare;
  const ordered = [...rows.entries()].sort(
    ([, a], [, b]) => Number(!a.note) - Number(!b.note) || byId(a.student, b.student),
  );
  const rates = tasks.map((task) => make("td", {}, rate(task)));
  const head = make(
    "thead",
    {},
    make("tr", {}, ...names.map((name) => make("th", { scope: "col" }, name))),
    make("tr", {}, make("th", { scope: "row" }, say("rate")), ...rates, make("td", { colSpan: 2 })),
  );
  const body = make("tbody", {}, ...ordered.map(([i, row]) => rowOf(row, i, tasks.length, skipped.has(i + 1))));
  return make("table", {}, head, body);
}
