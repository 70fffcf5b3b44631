import { Link } from "../core/link";
import type { server } from "../core/protocol";
import { linkAt } from "../lesson/pages";
import { post } from "../net/api";

/** Posts a task, with the scene that it is about. */
export async function postTask(
  path: string,
  card: HTMLElement,
  values: Record<string, string> = {},
): Promise<Response> {
  await linkAt(card.closest("section")?.dataset.scene ?? ""); // It brings the scene's table.
  const link = new Link(card.dataset.about ?? "").set("task", card.dataset.task ?? "");
  for (const [key, value] of Object.entries(values)) link.set(key, value);
  return post(path, link);
}

export async function judge(card: HTMLElement, student: string, answer: string): Promise<server.TaskAnswer> {
  return (await postTask("/api/task", card, { student, answer })).json();
}
