// Drafts are in the browser's storage, each under its lesson id.
import { keep, recall, token } from "../core/storage";

export interface Draft {
  source: string;
  /** When it was last written, in milliseconds. */
  time: number;
}

export const newDraftId = (): string => `draft:${token().slice(0, 10)}`;

export function readDraft(id: string): Draft | undefined {
  const draft = recall<Draft>(id, "localStorage");
  return typeof draft?.source === "string" ? draft : undefined;
}

/** Reports whether the browser has kept it. */
export function writeDraft(id: string, source: string): boolean {
  keep(id, { source, time: Date.now() }, "localStorage");
  return readDraft(id)?.source === source;
}

export function deleteDraft(id: string): void {
  keep(id, undefined, "localStorage");
}

/** Returns the drafts by id, the newest first. */
export function allDrafts(): [string, Draft][] {
  let ids: string[];
  try {
    ids = Object.keys(localStorage).filter((name) => name.startsWith("draft:"));
  } catch {
    return [];
  }
  const drafts = ids.flatMap((id): [string, Draft][] => {
    const draft = readDraft(id);
    return draft ? [[id, draft]] : [];
  });
  return drafts.sort(([, a], [, b]) => b.time - a.time);
}
