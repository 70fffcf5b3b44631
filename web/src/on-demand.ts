// Everything behind the first screen loads when it is first needed, and then looks after itself.
import { boot, embedded, text } from "./core/boot";
import { find, findAll, onAction } from "./core/dom";
import { afterFrame } from "./core/frame";
import { store } from "./core/store";
import { toast } from "./core/toast";
import { role } from "./net/session";

const tabIs = (tab: string) => (): boolean => store.link.get("tab") === tab;

const waiting = new Map<() => unknown, () => Promise<unknown>>([
  [tabIs("loss"), () => import("./tabs/loss/tab")],
  [tabIs("step"), () => import("./tabs/step/tab")],
  [tabIs("tune"), () => import("./tabs/tune/tab")],
  [tabIs("data"), () => import("./tabs/data/tab")],
  [() => store.link.get("open") !== "0", () => import("./controls/schedule")],
  [() => store.link.get("open") !== "0", () => import("./rule/row")],
  [() => store.link.get("within"), () => import("./region/flat")],
  [() => store.scene?.surface.variable, () => import("./plot/curve/view")],
  [() => store.link.get("view") === "3d", () => import("./view3d/view")],
  [() => store.link.get("path"), () => import("./check/verdict")],
  [() => store.link.get("surface") === "network", () => import("./network/network")],
  [() => document.getElementById("lesson"), () => import("./lesson/lesson")],
  [() => document.querySelector(".task [data-rule]"), () => import("./rule/checked")],
  [() => findAll("[data-formula]:not([hidden] *)").length, () => import("./controls/formula")],
]);

const RETRY_MILLISECONDS = 2000;

let failures = 0;
/** One reload that did not help is enough, until the user acts again. */
let mayReload = (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming)?.type !== "reload";
let share: typeof import("./share/share") | undefined;

/** A browser may remember a failed import, and an upgraded server lacks the file. A reload cures both, and the address has the scene. */
async function failed(): Promise<void> {
  toast(text("load_failed"));
  if (++failures < 2 || !mayReload) return;
  const health = await fetch("/healthz").catch(() => undefined);
  if (health?.ok && store.link === store.scene?.link) location.reload();
}

function loadLaterStyles(): void {
  const link = document.querySelector<HTMLLinkElement>("#later-styles:not([href])");
  if (link) link.href = link.dataset.href ?? "";
}

export function loadWhatIsShown(): void {
  for (const [needed, load] of waiting) {
    if (!needed()) continue;
    waiting.delete(needed);
    load().then(
      () => failures && toast(""),
      () => {
        void failed();
        setTimeout(() => {
          waiting.set(needed, load);
          loadWhatIsShown();
        }, RETRY_MILLISECONDS);
      },
    );
  }
}

/** Waits for the first scene of a lesson that the browser holds, so that the default race is never asked for. */
export async function openSentLesson(): Promise<void> {
  if (boot.opening || !document.querySelector("#lesson[data-sent]")) return;
  await import("./lesson/lesson").then((module) => module.opened, failed);
}

/** Safari lets a page copy only within the click itself, so this code has to be there before it. */
async function loadShare(): Promise<NonNullable<typeof share>> {
  share ??= await import("./share/share");
  return share;
}

/** A presenter's key is in the browser's storage, which some private windows refuse. */
function isInRoom(): boolean {
  try {
    return !embedded && Boolean(boot.room || localStorage.lecture);
  } catch {
    return false;
  }
}

export function startOnDemand(): void {
  store.on(["scene", "refusal", "notice"], afterFrame(loadLaterStyles));
  if (isInRoom()) role.ready = import("./room/room").then((module) => module.resume()).catch(failed);
  // A page that Back brings out of the browser's cache is behind the class, and may show a hidden answer.
  addEventListener("pageshow", ({ persisted }) => persisted && (role.greet || isInRoom()) && location.reload());
  if (!embedded) setTimeout(() => loadShare().catch(() => {}), 1000);
  for (const type of ["pointerover", "focus"]) {
    document.querySelector('[data-action="share"]')?.addEventListener(type, () => loadShare().catch(() => {}));
  }
  find("#flat").addEventListener("mousemove", () => import("./plot/readout").catch(() => {}), { once: true });
  document.addEventListener("click", () => {
    mayReload = true;
  });
  onAction({
    share: () => share?.openShare() ?? loadShare().then((module) => module.openShare(), failed),
    fit_paths: () => import("./plot/fit").then((module) => module.fitPaths(), failed),
    code: (button) => import("./share/code").then((module) => module.openCode(button), failed),
    present: () => import("./room/room").then((module) => module.present()).catch(failed),
    open_file: () => import("./share/files").then((module) => module.chooseFile(), failed),
  });
  document.addEventListener("paste", ({ clipboardData }) => {
    const pasted = clipboardData?.getData("text");
    const taken = tabIs("data")() || document.activeElement?.closest('dialog, textarea, [type="text"], .cm-editor');
    if (pasted && !taken) import("./check/dialog").then((module) => module.offerPath(pasted), failed);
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
