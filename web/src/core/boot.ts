import type { server } from "./protocol";

/** What the server puts in the page: texts, defaults and limits, so that none is written here too. */
export const boot: server.Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

export const embedded: boolean = document.body.classList.contains("embedded");

/** Returns the message ui.<id> with its placeholders filled in. */
export function text(id: string, args: Record<string, unknown> = {}): string {
  return fillIn(boot.texts[id.replace(/^ui\./, "")] ?? id, args);
}

export function fillIn(template: string, args: Record<string, unknown>): string {
  return template.replace(/\{\{\.(\w+)\}\}/g, (_, name: string) => String(args[name]));
}
