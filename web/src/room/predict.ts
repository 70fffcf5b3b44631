// The presenter's side of "predict, then reveal".

import { address } from "../core/address";
import { boot } from "../core/boot";
import { find, make, onAction } from "../core/dom";
import { round } from "../core/format";
import { Link, type Point } from "../core/link";
import { playhead } from "../core/playhead";
import type { wire } from "../core/protocol";
import { keep, recall, token } from "../core/storage";
import { store } from "../core/store";
import { reducedMotion } from "../core/theme";
import { toast } from "../core/toast";
import { type Outgoing, request } from "../net/session";
import { capture } from "../plot/gestures";
import { curveView, shownBox } from "../plot/viewport";
import { freeze, hideRuns, say } from "./bar";
import { showDots } from "./dots";
import { poll } from "./poll";
import { answerTo, showQuestion, showScore, showSettings } from "./question";

/**
 * The class has just watched the race, so the paths go first and the presenter sets a fresh scene unseen.
 * Then come the question, the guesses alone, and the answer over them.
 */
export type Phase = "showing" | "setting" | "asking" | "guesses" | "answer";

/** How long the guesses have the plot to themselves. */
const SUSPENSE_MILLISECONDS = 2000;
/** Reveal takes the place of Ask, and waits this long so that a second tap cannot press it. */
const ARMING_MILLISECONDS = 1000;
/** A guess is near within this share of the viewport's shorter side. */
const NEAR_SHARE = 0.1;
const NO_GUESSES: Point[] = [];

interface Prediction extends Omit<wire.Question, "revealed"> {
  phase: Phase;
  /** The scene that the question is about, and its table, for whichever page presents next. */
  link: string;
  table?: string | undefined;
  /** The view from before the question, which needs the flat plot. */
  view?: string;
}

const NONE: Prediction = { phase: "showing", round: "", run: 0, step: 0, near: 0, link: "" };

let now: Prediction = NONE;
let suspense = 0;
let changed: () => void;

const runMenu = (): HTMLSelectElement => find("#asked-run");
const stepField = (): HTMLInputElement => find("#asked-step");
const kept = (): Prediction => recall<Prediction>("prediction", "localStorage") ?? NONE;

export function phase(): Phase {
  return now.phase;
}

export function hidesRuns(): boolean {
  return now.phase !== "showing" && now.phase !== "answer";
}

/** An open question holds its scene still, since guesses about one scene say nothing of another. */
function isOpen({ phase }: Prediction = now): boolean {
  return phase === "asking" || phase === "guesses";
}

/** Reports whether the lecture has a question open, on whatever page. */
export function hasOpenQuestion(): boolean {
  return isOpen(kept());
}

function question(): wire.Question {
  const { round, run, step, near, phase } = now;
  return { round, run, step, near, revealed: phase === "guesses" || phase === "answer" };
}

export function addQuestion(scene: Outgoing): void {
  if (hidesRuns()) scene.type = "hide";
  if (isOpen()) scene.link = new Link(now.link);
  if (now.round) scene.question = question();
}

export function showPrediction(guessed: number): void {
  const asked = question();
  const guesses = asked.revealed && poll.question.round === now.round ? poll.guesses : NO_GUESSES;
  const answer = answerTo(asked);
  showQuestion(asked, Math.max(guessed, guesses.length));
  showScore(answer, guesses);
  showDots(asked.revealed ? { run: now.run, guesses, answer } : undefined);
  address.hidesRuns = hidesRuns();
  hideRuns(hidesRuns());
  freeze(isOpen());
  capture.tap = isOpen() ? () => {} : undefined;
  if (now.phase === "setting") showChoices();
}

function showChoices(): void {
  const [menu, runs] = [runMenu(), store.shownRuns];
  const spelled = runs.map((run) => `${run.index} ${run.label}`).join();
  if (menu.dataset.runs !== spelled) {
    menu.dataset.runs = spelled;
    menu.replaceChildren(
      ...runs.map(({ index, label }) => make("option", { value: String(index), selected: index === now.run }, label)),
    );
  }
  showSettings(Number(menu.value));
}

function become(next: Prediction): void {
  now = next;
  clearTimeout(suspense);
  if (now.phase === "guesses") suspense = window.setTimeout(showAnswer, SUSPENSE_MILLISECONDS);
  changed();
}

function enter(phase: Phase, details: Partial<Prediction> = {}): void {
  const next = { ...now, phase, ...details };
  if (phase === "showing" || phase === "setting") Object.assign(next, { round: "", table: undefined });
  keep("prediction", phase === "showing" ? undefined : next, "localStorage");
  become(next);
}

function ask(): void {
  if (store.link.get("surface") === "network") {
    toast(say("no_plane"));
    return;
  }
  if (!runMenu().value) return;
  // A Chinese keyboard may type full-width digits.
  const [typed, steps] = [stepField().value.normalize("NFKC").trim(), Number(store.scene?.link.get("steps"))];
  const step = Number(typed);
  if (typed && !(Number.isInteger(step) && step >= 1 && step <= steps)) {
    toast(say("bad_step", { steps }));
    stepField().focus();
    return;
  }
  toast("");
  const [left, right, bottom, top] = shownBox();
  // On a curve there is only one coordinate to get right, so near is nearer.
  const side = curveView() ? (right - left) / 2 : Math.min(right - left, top - bottom);
  enter("asking", {
    round: token(),
    run: Number(runMenu().value),
    step,
    near: round(NEAR_SHARE * side, 2),
    link: String(store.link),
    table: store.table,
  });
  const reveal = find('[data-action="reveal"]');
  reveal.toggleAttribute("disabled", true);
  setTimeout(() => reveal.toggleAttribute("disabled", false), ARMING_MILLISECONDS);
}

function showAnswer(): void {
  enter("answer");
  // These tabs fade every run but the one in focus.
  if (["step", "tune"].includes(store.link.get("tab")))
    store.edit((link) => link.set("focus", now.run + 1), { quiet: true });
  if (now.step) store.edit((link) => link.set("step", now.step).delete("play"), { quiet: true });
  else if (!reducedMotion.matches) playhead.play(0);
  request();
}

function isStale(): boolean {
  return now.round !== "" && String(store.link.numeric()) !== String(new Link(now.link).numeric());
}

/** Back, Undo or a lesson can bring another scene at any time. */
function edited(): void {
  if (isOpen()) {
    store.link = new Link(now.link);
    toast(say("held"));
  } else if (isStale()) {
    enter("showing");
    request();
  }
}

/** Stops a clicker, an arrow key or a link from leading away from an open question. */
function holdPage(event: Event): void {
  const target = event.target as Element;
  if (!isOpen() || target.closest("dialog")) return;
  const leads =
    event instanceof KeyboardEvent ? /^(Arrow(Left|Right)|Page(Up|Down))$/.test(event.key) : target.closest("a[href]");
  if (!leads) return;
  event.preventDefault();
  event.stopPropagation();
  toast(say("held"));
}

function restoreView(view: string | undefined): void {
  if (view && store.link.get("view") === boot.defaults.view) {
    store.edit((link) => link.set("view", view), { quiet: true });
  }
}

function withdraw(): void {
  const { view } = now;
  enter("showing", { view: "" });
  restoreView(view);
}

/** Returns the open question's scene, in the language and lesson that the server rendered into this page. */
function askedScene({ link: spelling, table }: Prediction): Link {
  const link = new Link(spelling).set("lang", store.link.get("lang"));
  if (link.get("lesson") !== store.link.get("lesson")) link.delete("lesson", "slide", "controls");
  if (table) store.tables.set(link.get("table"), table);
  return link;
}

/** Goes on with the lecture's question, as this page starts to present. */
export function takeUpPrediction(): void {
  const next = { ...kept() };
  if (isOpen(next)) {
    store.link = askedScene(next);
    next.link = String(store.link);
  } else if (next.phase === "setting") {
    next.view = store.link.get("view") === boot.defaults.view ? (next.view ?? "") : store.link.get("view");
    store.link = store.link.copy().delete("view", "step", "play");
  }
  become(next);
  if (isStale()) enter("showing");
}

/** Leaves the question to whichever page presents next. */
export function putDownPrediction(): void {
  const { view, phase } = now;
  become(NONE);
  if (phase !== "showing") restoreView(view);
}

export function startPredicting(onChange: () => void): void {
  changed = onChange;
  store.on("edit", edited);
  // The server's spelling of the scene may arrive after the question was asked.
  store.on("link", () => isStale() && enter(now.phase, { link: String(store.link) }));
  for (const type of ["keydown", "click"]) addEventListener(type, holdPage, { capture: true });
  runMenu().addEventListener("change", showChoices);
  const act = (change: () => void) => (): void => {
    change();
    request();
  };
  onAction({
    predict: () => {
      if (store.scene && !store.shownRuns.length) return toast(say("no_runs"));
      enter("setting", now.phase === "showing" ? { view: store.link.getAll("view")[0] ?? "" } : {});
      store.edit((link) => link.delete("view", "step", "play"), { quiet: true });
    },
    ask: act(ask),
    reveal: act(() => enter("guesses")),
    withdraw: act(withdraw),
  });
}
