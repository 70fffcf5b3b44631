// The Code dialog: one run as a Python script.
import { runOf } from "../controls/runs";
import { text } from "../core/boot";
import { find, findAll, onAction, setText, show } from "../core/dom";
import type { Link } from "../core/link";
import { store } from "../core/store";
import { post, Refused } from "../net/api";
import { choose, chosen } from "./choice";
import { copyField, fillField } from "./clipboard";
import { fileName, save } from "./save";

const dialog = find<HTMLDialogElement>("#code");
const script = find<HTMLTextAreaElement>("#code-text");
const failure = find("#code-error");
let shown: { index: number; link: Link } | undefined;
let request: AbortController | undefined;

function showScript(content: string, refusal = ""): void {
  fillField(script, content);
  script.scrollTo(0, 0);
  show(script, !refusal);
  setText(failure, refusal);
  for (const button of findAll<HTMLButtonElement>('.buttons button:not([data-action="code_check"])', dialog))
    button.disabled = !content;
}

function offer(libraries: string[]): void {
  for (const button of findAll<HTMLInputElement>('[name="code-for"]')) {
    show(button.parentElement as HTMLElement, libraries.includes(button.value));
  }
}

async function load(link: Link): Promise<void> {
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  showScript("");
  show(find("#code-note"), chosen("code-for") === "tensorflow");
  try {
    const response = await post("/api/code", link.copy().set("for", chosen("code-for")), signal);
    offer(response.headers.get("Downhill-Libraries")?.split(",") ?? []);
    showScript(await response.text());
  } catch (error) {
    // The run's own library may lack something else in the scene, such as a region. NumPy lacks nothing.
    if (error instanceof Refused && error.refusal.field === "for" && chosen("code-for") !== "numpy") {
      choose("code-for", "numpy");
      return load(link);
    }
    if (!signal.aborted) showScript("", error instanceof Refused ? error.message : text("no_answer"));
  }
}

/** Shows a run of the scene, unless it already does. It closes the dialog if the run has gone or is hidden. */
function showRun(index: number): void {
  const { scene } = store;
  const run = scene && !scene.hidden && scene.runs[index];
  if (!run) {
    dialog.close();
    return;
  }
  const link = scene.link.numeric();
  link.runs = link.runs.slice(index, index + 1);
  if (String(link) === String(shown?.link)) return;
  shown = { index, link };
  setText(find("#code-title"), text("share.code", { run: run.label }));
  void load(link);
}

export function openCode(button: HTMLElement): void {
  const index = runOf(button);
  // A run that follows a library's convention matches that library's script.
  choose("code-for", store.scene?.surface.network ? "pytorch" : store.link.getRun(index, "as"));
  offer([chosen("code-for")]);
  shown = undefined;
  dialog.showModal();
  showRun(index);
}

store.on("scene", () => dialog.open && shown && showRun(shown.index));
dialog.addEventListener("change", () => shown && load(shown.link));
dialog.addEventListener("close", () => dialog.open || request?.abort());
onAction({
  code_check: () =>
    import("../check/dialog").then(
      (module) => module.openCheck(shown?.index).then(() => dialog.close()),
      () => setText(failure, text("load_failed")),
    ),
  code_copy: () => copyField(script),
  code_download: () => {
    // Never plain numpy.py, which would import itself.
    const name = fileName(`${shown?.link.runs[0]?.split(",")[0]} ${chosen("code-for")}`, "py");
    save(new Blob([script.value]), name);
  },
});
