import { text } from "../core/boot";
import { find } from "../core/dom";

/** The clipboard API is absent on plain http and refused in most frames, where the old command still works. */
async function copy(field: HTMLTextAreaElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.setSelectionRange(0, field.value.length, "backward");
    return document.activeElement === field && document.execCommand("copy");
  }
}

function statusOf(field: HTMLTextAreaElement): HTMLElement {
  return find("[data-copied]", field.parentElement as HTMLElement);
}

/** Copies a field's text, and says beside it whether that worked. */
export async function copyField(field: HTMLTextAreaElement): Promise<void> {
  const content = field.value;
  statusOf(field).textContent = "";
  const copied = await copy(field);
  if (field.value === content) statusOf(field).textContent = text(copied ? "share.copied" : "share.not_copied");
}

/** Sets a field's text. Once that differs from what was copied, the field no longer says that it was. */
export function fillField(field: HTMLTextAreaElement, content: string): void {
  if (field.value === content) return;
  field.value = content;
  statusOf(field).textContent = "";
}
