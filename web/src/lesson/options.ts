// What can be done with a lesson as a whole: share it, save it, print it, or edit a copy.
import { boot, embedded } from "../core/boot";
import { find, findAll, onAction, setText, show } from "../core/dom";
import { publicAddress } from "../core/public-address";
import { fitsInLink } from "../core/table-text";
import { Refused } from "../net/api";
import { copyField, fillField } from "../share/clipboard";
import { fileName, save } from "../share/save";
import { newDraftId, writeDraft } from "../writing/drafts";
import { lessonAddress } from "./carried";
import { id, isSent, lesson, pane } from "./pages";
import { printHandout } from "./print";
import { readSource } from "./source";
import { say } from "./texts";

/** Chat programs and course sites cut links near this length. */
const LONGEST_LINK = 2000;

const dialog = find<HTMLDialogElement>("#lesson-options");
const field = find<HTMLTextAreaElement>("#lesson-link");
const status = find("#lesson-options-status");

export const lessonTitle = (): string => lesson.dataset.title ?? "";

export async function openOptions(): Promise<void> {
  const source = isSent ? await readSource() : "";
  const path = isSent ? lessonAddress(source) : `/lessons/${encodeURIComponent(id)}`;
  const address = publicAddress(path);
  fillField(field, fitsInLink(source) ? address : "");
  find<HTMLAnchorElement>("#lesson-visit").href = path;
  const notes = [say(address.length > LONGEST_LINK ? "link_long" : "link_note", { length: address.length })];
  if (document.querySelector("#lesson-faults .error")) notes.push(say("link_faults"));
  setText(find("#lesson-link-note"), isSent ? notes.join(" ") : "");
  show(find("[data-if-tasks]"), pane.querySelector(".task") !== null);
  for (const button of findAll('[data-action="lesson_edit"]')) show(button, !embedded);
  setText(status, "");
  if (!dialog.open) dialog.showModal();
}

async function editCopy(): Promise<void> {
  const draft = newDraftId();
  if (writeDraft(draft, await readSource())) location.assign(`/?lesson=${draft}&lang=${boot.language}`);
  else setText(status, say("not_kept"));
}

async function saveSource(): Promise<void> {
  save(new Blob([await readSource()], { type: "text/markdown" }), fileName(lessonTitle(), "md"));
}

/** Keeps a button from being pressed twice, and says why its work failed. */
function once(work: () => Promise<void>): (button: HTMLButtonElement) => Promise<void> {
  return async (button) => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      setText(status, error.message);
    } finally {
      button.ariaBusy = "false";
    }
  };
}

field.addEventListener("click", () => field.select());
onAction({
  lesson_copy: () => copyField(field),
  lesson_save: once(saveSource),
  lesson_edit: once(editCopy),
  lesson_print: once(() => printHandout((progress) => setText(status, progress))),
});
