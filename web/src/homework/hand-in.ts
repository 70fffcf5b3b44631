// The Hand in dialog: how each answer stands, and the file to upload.
import { embedded } from "../core/boot";
import { find, make, onAction, setText, show } from "../core/dom";
import { isDraft, lesson, onPage } from "../lesson/pages";
import { say } from "../lesson/texts";
import { Refused } from "../net/api";
import { fileName, save } from "../share/save";
import { judge } from "./judge";
import { cards, progress } from "./progress";
import { openTask } from "./task";

const dialog = find<HTMLDialogElement>("#hand-in");
const studentBox = find<HTMLInputElement>("input", dialog);
const status = find("#hand-in-status");
const textBox = find<HTMLTextAreaElement>("#hand-in-text");
const score = find("#hand-in-score");
let summaries = 0;

async function summarise(): Promise<void> {
  const turn = ++summaries;
  let [points, of] = [0, 0];
  const items = [];
  try {
    for (const [i, card] of cards().entries()) {
      const answer = progress.answerTo(card);
      const verdict = answer ? await judge(card, progress.student, answer) : undefined;
      of += Number(card.dataset.points);
      if (verdict?.right) points += Number(card.dataset.points);
      const name = make("strong", {}, say("task", { number: i + 1 }));
      items.push(make("li", { className: verdict?.right ? "right" : "" }, name, verdict?.message || say("unanswered")));
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return setText(score, error.message); // The file can be saved all the same.
  }
  if (turn !== summaries) return;
  find("#hand-in-tasks").replaceChildren(...items);
  setText(score, say("score", { points: Number(points.toFixed(6)), of: Number(of.toFixed(6)) }));
}

function openHandIn(): void {
  studentBox.value = progress.student;
  setText(status, progress.isKept ? "" : say("answers_not_kept"));
  show(textBox, false);
  if (!dialog.open) dialog.showModal();
  void summarise();
}

function saveHandIn(): void {
  const { student } = progress;
  studentBox.setAttribute("aria-invalid", String(!student));
  if (!student) {
    studentBox.focus();
    setText(status, say("id_missing"));
    return;
  }
  const handIn = { downhill: 1, student, lesson: lesson.dataset.fingerprint, answers: cards().map(progress.answerTo) };
  const file = fileName(student, "handin.json");
  textBox.value = `${JSON.stringify(handIn, null, 2)}\n`;
  save(new Blob([textBox.value], { type: "application/json" }), file);
  // A frame's host can forbid downloads, and the page is never told.
  show(textBox, embedded);
  setText(status, say(embedded ? "saved_in_frame" : "saved", { file }));
}

function forget(): void {
  if (!confirm(say("forget"))) return;
  for (const card of cards()) progress.setAnswer(card, "");
  progress.student = "";
  openTask();
  openHandIn();
}

export function startHandIn(): void {
  // In the built-in lessons a task is practice, and the button waits for its page.
  onPage((slide) => {
    const offered = "sent" in lesson.dataset ? cards().length > 0 : Boolean(slide?.querySelector(".task"));
    show(find('[data-action="hand_in"]'), offered && !isDraft);
  });
  studentBox.addEventListener("input", () => {
    progress.student = studentBox.value;
  });
  studentBox.addEventListener("change", () => {
    openTask();
    void summarise();
  });
  onAction({ hand_in: openHandIn, hand_in_save: saveHandIn, hand_in_forget: forget });
}
