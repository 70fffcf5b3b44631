// The draft's text box. Every change goes through the browser's own editing, so that its Undo takes it back.
import { find } from "../core/dom";

export const box: HTMLTextAreaElement = find("#write-text");

/** Returns where a line begins, counted from 0, or the end of the text. */
export function offsetOf(line: number): number {
  const before = box.value.split("\n", line);
  return Math.min(box.value.length, before.join("\n").length + Math.sign(line));
}

export const caretLine = (): number => box.value.slice(0, box.selectionStart).split("\n").length - 1;

/** Selects a part of the text, and scrolls to it. */
export function select(from: number, to = from): void {
  box.setSelectionRange(from, to);
  // A box does not scroll to a selection that a script sets, so a copy of the text before it is measured.
  const copy = box.cloneNode() as HTMLTextAreaElement;
  Object.assign(copy, { value: box.value.slice(0, from), className: "measure" });
  copy.style.width = `${box.clientWidth}px`;
  box.after(copy);
  const top = copy.scrollHeight;
  copy.remove();
  if (top < box.scrollTop + 30 || top > box.scrollTop + box.clientHeight - 60) box.scrollTop = top - 50;
}

/** Replaces a part of the text, and selects the first place in the new part that has a word in it. */
export function replace(from: number, to: number, content: string, word = ""): void {
  box.focus();
  box.setSelectionRange(from, to);
  document.execCommand(content ? "insertText" : "delete", false, content);
  const at = from + (word ? content.indexOf(word) : content.length - content.trimStart().length);
  select(at, at + word.length);
}

/** Inserts a block with a blank line on each side. */
export function insertBlock(at: number, block: string, word = ""): void {
  const lacking = (newlines: string): string => "\n".repeat(2 - newlines.length);
  const before = at ? lacking(/\n{0,2}$/.exec(box.value.slice(Math.max(0, at - 2), at))?.[0] ?? "") : "";
  const after = at < box.value.length ? lacking(/^\n{0,2}/.exec(box.value.slice(at))?.[0] ?? "") : "\n";
  replace(at, at, before + block + after, word);
}
