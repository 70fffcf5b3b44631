import { find, setText, show } from "./dom";

const element = find("#toast");
let timer = 0;

/** Shows a message over the plot, for long enough to read. An empty one clears it. */
export function toast(message: string, lasting = false): void {
  if (!message && element.hidden) return;
  clearTimeout(timer);
  setText(element, message);
  show(element, message !== "");
  if (message && !lasting) timer = window.setTimeout(() => toast(""), 5000 + 60 * message.length);
}
