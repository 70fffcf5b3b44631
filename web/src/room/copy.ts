// A student's private copy, which outlasts a reload, a change of language and a question.
import { boot } from "../core/boot";
import { Link } from "../core/link";
import { keep, recall } from "../core/storage";
import { store } from "../core/store";

interface Copy {
  room: string | undefined;
  link: string;
  table: string | undefined;
  /** The student is on it, and not following. */
  open: boolean;
}

const kept = recall<Copy>("copy");
let copy: Copy | undefined = kept?.room === boot.room ? kept : undefined;

export function hasCopy(): boolean {
  return copy !== undefined;
}

export function isCopyOpen(): boolean {
  return Boolean(copy?.open);
}

/** Takes the scene on screen as the copy. */
export function saveCopy(): void {
  copy = { room: boot.room, link: String(store.link), table: store.table, open: true };
  keep("copy", copy);
}

export function closeCopy(): void {
  if (copy) copy.open = false;
  keep("copy", copy);
}

/** Returns the copy's link in this page's language, and puts its table in the store. */
export function copyLink(): Link | undefined {
  if (!copy) return undefined;
  const link = new Link(copy.link).set("lang", store.link.get("lang"));
  if (copy.table) store.tables.set(link.get("table"), copy.table);
  return link;
}
