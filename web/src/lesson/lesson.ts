// A lesson beside the plot. It comes with the page, or else from the link's fragment or a draft.
import { text } from "../core/boot";
import { onAction } from "../core/dom";
import { toast } from "../core/toast";
import { startHandIn } from "../homework/hand-in";
import { startTasks } from "../homework/task";
import { isDraft, isSent, showPages, slides, startPages } from "./pages";

const loadFailed = (): void => toast(text("load_failed"));
const grading = (): Promise<typeof import("../homework/grading")> => import("../homework/grading");

/** Takes a drop of hand-ins, before the page takes it for a table or a scene. */
function dropped(event: DragEvent): void {
  const files = [...(event.dataTransfer?.files ?? [])];
  const asked = document.querySelector("#grading[open]") !== null;
  const handIns = files.length > 1 || files.some(({ name }) => /\.zip$|handin.*\.json$/i.test(name));
  if (!files.length || !(asked || handIns) || !slides().some((slide) => slide.querySelector(".task"))) return;
  event.preventDefault();
  event.stopPropagation();
  grading().then((module) => module.addFiles(files), loadFailed);
}

async function open(): Promise<unknown> {
  if (isDraft) return (await import("../writing/editor")).openDraft();
  return isSent ? (await import("./source")).openCarried() : showPages();
}

startPages();
startTasks();
startHandIn();
onAction({
  lesson_options: () => import("./options").then((module) => module.openOptions(), loadFailed),
  grade: () => grading().then((module) => module.openGrading(), loadFailed),
});
addEventListener("drop", dropped, { capture: true });

/** Settles once the link holds the open page's scene, or the lesson has failed to open. */
export const opened: Promise<unknown> = open().catch(loadFailed);
