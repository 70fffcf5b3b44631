// Tells the author how the open page's task would go for students.
import { make } from "../core/dom";
import type { server } from "../core/protocol";
import { postTask } from "../homework/judge";
import { Refused } from "../net/api";

/** Reviews by task and scene, since the preview is made afresh at each change of the text. */
const reviews = new Map<string, Promise<server.ReviewLine[]>>();

export async function showReview(slide: HTMLElement | undefined): Promise<void> {
  const card = slide?.querySelector<HTMLElement>(".task");
  if (!card) return;
  const key = `${card.dataset.task} ${card.dataset.about}`;
  const review =
    reviews.get(key) ??
    postTask("/api/review", card)
      .then((response) => response.json())
      .catch((error: unknown) => {
        reviews.delete(key);
        if (error instanceof Refused) return [{ warning: true, message: error.message }];
        throw error;
      });
  reviews.set(key, review);
  const lines: server.ReviewLine[] = await review;
  const items = lines.map(({ warning, message }) => make("li", { className: warning ? "error" : "right" }, message));
  card.querySelector(".task-review")?.remove();
  card.firstElementChild?.after(make("ul", { className: "task-review" }, ...items));
}
