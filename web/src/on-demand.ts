// Everything behind the first screen loads when it is first needed, and then looks after itself.
import { boot, embedded, text } from "./core/boot";
import { findAll, onAction } from "./core/dom";
import { store } from "./core/store";
import { toast } from "./core/toast";
import { role } from "./net/session";

const tabIs = (tab: string) => (): boolean => store.link.get("tab") === tab;

const waiting = new Map<() => unknown, () => Promise<unknown>>([
  [tabIs("step"), () => import("./panels/step")],
  [tabIs("tune"), () => import("./panels/tune")],
  [tabIs("data"), () => import("./panels/data")],
  [() => store.link.get("open") !== "0", () => import("./panels/schedule")],
  [() => store.link.get("view") === "3d", () => import("./solid/view")],
  [() => document.getElementById("lesson"), () => import("./lesson")],
  [() => findAll("[data-formula]:not([hidden] *)").length, () => import("./panels/formula")],
]);

function failed(): void {
  toast(text("load_failed"));
}

export function loadWhatIsShown(): void {
  for (const [needed, load] of waiting) {
    if (!needed()) continue;
    waiting.delete(needed);
    load().catch(failed);
  }
}

/** A presenter's key is in the tab's own storage, which some private windows refuse. */
function isInRoom(): boolean {
  try {
    return !embedded && Boolean(boot.room || sessionStorage.presenting);
  } catch {
    return false;
  }
}

export function startOnDemand(): void {
  if (isInRoom()) role.ready = import("./room/room").then((module) => module.resume(), failed);
  // A page that Back brings out of the browser's cache is behind the class, and may show a hidden answer.
  addEventListener("pageshow", ({ persisted }) => persisted && (role.greet || isInRoom()) && location.reload());
  onAction({
    share: () => import("./share/share").then((module) => module.openShare(), failed),
    code: (button) => import("./share/code").then((module) => module.openCode(button), failed),
    present: () => import("./room/room").then((module) => module.present(), failed),
    open_file: () => import("./share/files").then((module) => module.chooseFile(), failed),
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    import("./share/files").then((module) => module.openFile(file), failed);
  });
}
