// The task on the open page. The server judges each answer, and sends back the scene that shows it.
import { navigate } from "../core/address";
import { find, findAll, onAction, setText, show } from "../core/dom";
import { Link } from "../core/link";
import type { server } from "../core/protocol";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { isDraft, onPage, pane, slides, turnTo } from "../lesson/pages";
import { say } from "../lesson/texts";
import { Refused } from "../net/api";
import type { RuleEditor } from "../rule/editor";
import { judge } from "./judge";
import { heldTo, isSameScene, keysOf } from "./lock";
import { cards, progress } from "./progress";

interface Attempt {
  student: string;
  answer: string;
}

interface OpenTask {
  card: HTMLElement;
  attempt: Attempt;
  /** A teacher is looking at a hand-in, so nothing is kept. */
  borrowed: boolean;
  /** The scene that the page is held to, once the server has sent it. */
  scene?: Link;
  judged?: Attempt;
  waiting?: boolean;
}

let open: OpenTask | undefined;
let lent: Attempt | undefined;
const editors = new WeakMap<HTMLElement, RuleEditor>();

/** Spells a link's answer to a goal. */
function valuesIn(link: Link, card: HTMLElement): string {
  const given = keysOf(card).filter((key) => link.getRun(0, key));
  return given.map((key) => `${key}:${link.getRun(0, key)}`).join(",");
}

function spellStart(scene: Link, { dataset: { variable } }: HTMLElement): string {
  const [x, y] = scene.get("start").replaceAll("-", "−").split(",");
  return variable ? `${variable}\u00a0=\u00a0${variable === "x" ? x : y}` : `(${x}, ${y})`;
}

function showVerdict(card: HTMLElement, right: boolean, message: string): void {
  setText(find(".task-verdict", card), message);
  card.classList.toggle("right", right);
  document.body.classList.toggle("task-solved", right);
}

function takeVerdict(task: OpenTask, attempt: Attempt, verdict: server.TaskAnswer): void {
  const { card } = task;
  const [scene, isFirst] = [new Link(verdict.link), !task.scene];
  const needsId = "varies" in card.dataset && !attempt.student;
  showVerdict(card, verdict.right, [verdict.message, needsId ? say("needs_id") : ""].join(" ").trim());
  setText(find("[data-start]", card), needsId ? "" : say("start", { start: spellStart(scene, card) }));
  task.scene = scene;
  // The sliders may have moved on since this answer was sent.
  const link = heldTo(scene, store.link, isFirst ? [] : keysOf(card));
  // A goal's own values are the first try, so that the student sees how far off they are.
  if (!task.attempt.answer && !task.borrowed && valuesIn(link, card)) tryAnswer({ answer: valuesIn(link, card) });
  if (isSameScene(link, store.link)) return;
  if (card.dataset.kind === "answer") navigate(link.set("step", scene.get("step")), { quiet: true });
  else store.replace(link, { quiet: true });
}

/** Asks about one attempt at a time, and then about the newest. */
async function catchUp(task: OpenTask): Promise<void> {
  if (task.waiting) return;
  task.waiting = true;
  while (task === open && task.judged !== task.attempt) {
    const { attempt } = task;
    task.judged = attempt;
    try {
      const verdict = await judge(task.card, attempt.student, attempt.answer);
      if (task === open) takeVerdict(task, attempt, verdict);
    } catch (error) {
      if (!(error instanceof Refused)) reportError(error);
      else if (task === open) showVerdict(task.card, false, error.message);
    }
  }
  task.waiting = false;
}

function tryAnswer(change: Partial<Attempt>, kept = true): void {
  if (!open) return;
  open.attempt = { ...open.attempt, ...change };
  if (kept && !open.borrowed && change.answer !== undefined) progress.setAnswer(open.card, change.answer);
  void catchUp(open);
}

/** Puts the open task's attempt in its boxes. */
async function fill(task: OpenTask): Promise<void> {
  const { card } = task;
  for (const box of findAll<HTMLInputElement>("input[name]", card)) {
    box.value = task.attempt[box.name as keyof Attempt];
    box.readOnly = task.borrowed && box.name === "student";
  }
  const place = card.querySelector<HTMLElement>("[data-rule]");
  if (!place) return;
  // on-demand.ts loads this too, and tells of a failure.
  const checked = await import("../rule/checked").catch(() => undefined);
  if (!checked || task !== open) return;
  const rule = task.attempt.answer || (place.dataset.rule ?? "");
  if (editors.get(card)?.text === rule) return;
  const editor = checked.checkedEditor(place, rule, (answer) => tryAnswer({ answer }));
  editors.set(card, editor);
  place.replaceChildren(editor.element);
}

export function openTask(slide: HTMLElement | undefined = slides().find(({ hidden }) => !hidden)): void {
  // An author changes the scene freely, and has the task reviewed instead.
  const card = ((lent || !isDraft) && slide?.querySelector<HTMLElement>(".task")) || undefined;
  open = card && {
    card,
    attempt: lent ?? { student: progress.student, answer: progress.answerTo(card) },
    borrowed: lent !== undefined,
  };
  show(find("#reviewing"), Boolean(open?.borrowed));
  if (lent) setText(find("#reviewing span"), say("answer_of", { student: lent.student }));
  lent = undefined;
  document.body.classList.remove("task-solved");
  if (card) document.body.dataset.task = card.dataset.kind;
  else delete document.body.dataset.task;
  if (!open) return;
  void fill(open);
  void catchUp(open);
}

/** Shows a student's answer to a task, and leaves this browser's own answers alone. */
export function showAnswer(task: number, student: string, answer: string): void {
  const slide = cards()[task]?.closest("section") as HTMLElement;
  lent = { student, answer };
  if (slide.hidden) void turnTo(slides().indexOf(slide));
  else openTask();
}

/** Takes back what the task does not allow, and has the rest judged. */
function linkChanged(): void {
  if (!open?.scene) return;
  const { card, scene } = open;
  const [link, free] = [store.link, keysOf(card)];
  const held = heldTo(scene, link, free);
  const explained = card.dataset.kind === "answer" && card.classList.contains("right");
  if (!explained && ["step", "tune"].includes(held.get("tab"))) held.delete("tab");
  // The server may respell a run, which is no edit of the student's.
  if (link !== store.scene?.link && (!isSameScene(held, link) || held.get("tab") !== link.get("tab"))) {
    const opening = new Link(new URL(card.closest("section")?.dataset.scene ?? "", location.href).search);
    const moved = !isSameScene(link.copy().delete("run"), held.copy().delete("run")) && !isSameScene(link, opening);
    store.replace(held, { ...store.lastEdit, quiet: true });
    if (moved) toast(say("fixed"));
  } else if (free.some((key) => link.getRun(0, key) !== scene.getRun(0, key)) || (free.length && open.waiting)) {
    const answer = valuesIn(link, card);
    // Back passes through every earlier try on its way out of the lesson, and must not undo the answer.
    if (answer !== open.attempt.answer) tryAnswer({ answer }, !store.lastEdit.revisiting);
  }
}

export function startTasks(): void {
  onPage(openTask);
  onAction({ lesson_restore: () => open?.borrowed && openTask() });
  store.on("link", linkChanged);
  store.on("connection", (connected) => {
    if (!connected) return;
    if (open?.card.querySelector("[data-rule]:empty")) void fill(open);
    tryAnswer({});
  });
  addEventListener("storage", ({ key }) => /^(student|answer:)/.test(key ?? "") && !open?.borrowed && openTask());
  pane.addEventListener("change", ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    if (name === "answer") tryAnswer({ answer: value.trim() });
    if (name !== "student") return;
    progress.student = value;
    tryAnswer({ student: progress.student });
  });
  // A number is kept as it is typed, but judged only when it is done.
  pane.addEventListener("input", ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    if (name !== "answer" || !open) return;
    if (!open.borrowed) progress.setAnswer(open.card, value.trim());
    setText(find(".task-verdict", open.card), "");
  });
  pane.addEventListener("submit", (event) => {
    event.preventDefault();
    tryAnswer({});
    open?.card.querySelector(".task-verdict")?.scrollIntoView({ block: "nearest" });
  });
}
