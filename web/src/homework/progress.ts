// A student's id and answers. They are read from storage each time, so that two tabs never undo each other's work.
import { findAll } from "../core/dom";
import { keep, recall } from "../core/storage";
import { lesson, pane } from "../lesson/pages";

/** What storage has refused, which lasts as long as the page. */
const unkept = new Map<string, string>();

function read(name: string): string {
  const value = unkept.get(name) ?? recall(name, "localStorage");
  return typeof value === "string" ? value : "";
}

function write(name: string, value: string): void {
  keep(name, value || undefined, "localStorage");
  unkept.delete(name);
  if (read(name) !== value) unkept.set(name, value);
}

export const cards = (): HTMLElement[] => findAll(".task", pane);

const nameOf = (card: HTMLElement): string => `answer:${lesson.dataset.fingerprint}:${cards().indexOf(card)}`;

export const progress = {
  get student(): string {
    return read("student");
  },
  set student(id: string) {
    write("student", id.trim());
  },
  get isKept(): boolean {
    return unkept.size === 0;
  },
  answerTo: (card: HTMLElement): string => read(nameOf(card)),
  setAnswer: (card: HTMLElement, answer: string): void => write(nameOf(card), answer),
};
