// Opens a lesson's file that is dropped on the index. It imports nothing of the plot's page, whose bundle it would split.
import { lessonAddress } from "./lesson/carried";

const refusal = document.querySelector("#drop-refusal") as HTMLElement;

function open(file: File): void {
  const isLesson = /\.(md|markdown)$/i.test(file.name) && file.size <= Number(refusal.dataset.maxBytes);
  refusal.hidden = isLesson;
  if (!isLesson) {
    refusal.scrollIntoView({ block: "nearest" });
    return;
  }
  const reader = new FileReader();
  reader.addEventListener("load", () =>
    location.assign(lessonAddress(String(reader.result), refusal.dataset.language)),
  );
  reader.readAsText(file); // Unlike file.text(), it heeds a UTF-16 mark.
}

document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  open(file);
});
