// The "Check mine" dialog, and the question whether some numbers are a path or data.
import { boot } from "../core/boot";
import { find, findAll, make, onAction, setText, show } from "../core/dom";
import { Link } from "../core/link";
import { playhead } from "../core/playhead";
import type { server } from "../core/protocol";
import { publicAddress } from "../core/public-address";
import { type Scene, store } from "../core/store";
import { toast } from "../core/toast";
import { post } from "../net/api";
import { role } from "../net/session";
import { choose, chosen } from "../share/choice";
import { copyField, fillField } from "../share/clipboard";
import { check, loadParts, reasonOf, requestFor } from "./parts";

const dialog = (): HTMLDialogElement => find("#check");
const question = (): HTMLDialogElement => find("#check-which");
const pathBox = (): HTMLTextAreaElement => find("#check-path");
const runMenu = (): HTMLSelectElement => find("#check-run");

/** Counts requests, so that only the newest is answered. */
let requests = 0;
let asked: { content: string; run: number; answer: server.CheckAnswer } | undefined;

/** Spells what the student's code must share with a run. */
function valuesOf({ link, surface: { variable } }: Scene, run: number): string {
  const point = link.numbers("start");
  const spelled = variable ? point["xy".indexOf(variable)] : `(${point.join(", ")})`;
  const start = `${find("#check-values").dataset.start} = ${spelled}`;
  const values = (link.runs[run] ?? "").split(",").slice(1);
  const wanted = values.filter((pair) => !/^(hide:1|epsroot:0|debias:1|search:none)$/.test(pair));
  return [start, ...wanted.map((pair) => pair.replace(":", "\u00a0=\u00a0"))].join(", ");
}

async function refresh(): Promise<void> {
  const [scene, run, request] = [store.visibleScene, runMenu().selectedIndex, ++requests];
  if (!scene) return;
  for (const part of findAll("[data-check-how]")) show(part, part.dataset.checkHow === chosen("check-how"));
  setText(find("#check-error"), "");
  setText(find("#check-values"), valuesOf(scene, run));
  if (chosen("check-how") !== "notebook") return;
  const link = scene.link.numeric().set("origin", publicAddress(""));
  link.runs = link.runs.slice(run, run + 1);
  fillField(find("#check-cell"), "");
  try {
    const cell = await (await post("/api/check.py", link)).text();
    if (request === requests) fillField(find("#check-cell"), cell);
  } catch (error) {
    setText(find("#check-error"), reasonOf(error));
  }
}

export async function openCheck(run = store.focused?.index ?? 0): Promise<void> {
  try {
    await loadParts();
  } catch (error) {
    return toast(reasonOf(error));
  }
  // Any edit gives a follower a private copy, so that the presenter cannot change the scene under the student's code.
  if (role.following) store.edit(() => {}, { quiet: true });
  const runs = store.visibleScene?.runs ?? [];
  runMenu().replaceChildren(...runs.map(({ label, index }) => make("option", { selected: index === run }, label)));
  dialog().showModal();
  if (chosen("check-how") === "paste") pathBox().select();
  await refresh();
}

/** Puts a checked path in the link, at the step that differs. */
async function showPath(run: number, answer: server.CheckAnswer): Promise<void> {
  const shown = new Link(answer.link.slice(2));
  const verdict = await import("./verdict");
  verdict.revealNext();
  store.edit((link) => {
    for (const key of ["path", "tab", "step", "steps", "play"]) link.set(key, shown.get(key));
    link
      .set("focus", run + 1)
      .setRun(run, "hide", "")
      .delete("open");
  });
  playhead.follow(true);
}

async function checkPasted(): Promise<void> {
  const [scene, run, request] = [store.visibleScene, runMenu().selectedIndex, ++requests];
  if (!scene) return;
  setText(find("#check-error"), "");
  try {
    const answer = await check(requestFor(scene.link, run, pathBox().value));
    if (request !== requests || !dialog().open) return;
    dialog().close();
    await showPath(run, answer);
  } catch (error) {
    setText(find("#check-error"), reasonOf(error));
  }
}

/** Asks what some numbers are, if they could be a path of this scene, and reports whether it has asked. */
export async function offerPath(content: string): Promise<boolean> {
  const [scene, run] = [store.visibleScene, store.focused?.index ?? 0];
  if (!scene || !/\d/.test(content) || content.length > boot.limits.tableBytes) return false;
  const answer = await check(requestFor(scene.link, run, content)).catch((error) => void reasonOf(error));
  if (!answer?.plausible) return false;
  asked = { content, run, answer };
  if (!question().open) question().showModal();
  return true;
}

async function takeAsPath(): Promise<void> {
  question().close();
  if (!asked) return;
  pathBox().value = asked.content;
  // In a race it is for the student to say which method the path is meant to be.
  if (store.scene?.runs.length === 1) return showPath(asked.run, asked.answer);
  choose("check-how", "paste");
  await openCheck(asked.run);
  runMenu().focus();
}

document.addEventListener("change", ({ target }) => {
  if ((target as Element).closest(".check-choices")) void refresh();
});
store.on("scene", () => {
  if (!store.visibleScene) for (const open of findAll<HTMLDialogElement>("#check, #check-which")) open.close();
});
onAction({
  check_path: checkPasted,
  check_copy: () => copyField(find("#check-cell")),
  check_as_path: takeAsPath,
  check_as_data: async () => {
    question().close();
    (await import("../tabs/data/own-table")).useTable(asked?.content ?? "");
  },
});
