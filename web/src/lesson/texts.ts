import { fillIn } from "../core/boot";
import { find } from "../core/dom";

const texts: Record<string, string> = JSON.parse(find("#lesson-texts").textContent);

/** Returns the message lesson.ui.<id> with its placeholders filled in. */
export function say(id: string, args: Record<string, unknown> = {}): string {
  return fillIn(texts[id] ?? id, args);
}
