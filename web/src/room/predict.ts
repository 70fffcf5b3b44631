// The presenter's side of "predict, then reveal".
import { address } from "../core/address";
import { boot } from "../core/boot";
import { find, make, onAction } from "../core/dom";
import { keep, recall, token } from "../core/kept";
import type { Point } from "../core/link";
import { playhead } from "../core/playhead";
import { store } from "../core/store";
import { reducedMotion } from "../core/theme";
import { type Outgoing, request } from "../net/session";
import { capture } from "../plot/gestures";
import { freeze, showQuestion, veil } from "./bar";
import { showDots } from "./dots";
import { poll } from "./poll";

/**
 * The class has just watched the race, so the paths go first and the presenter sets a fresh scene unseen.
 * Then come the question, the guesses alone, and the answer over them.
 */
export type Phase = "showing" | "setting" | "asking" | "guesses" | "answer";

/** How long the guesses have the plot to themselves. */
const SUSPENSE_MILLISECONDS = 2000;
const NO_GUESSES: Point[] = [];

interface Prediction {
  phase: Phase;
  round: string;
  run: number;
  /** The numbers of the scene that the question is about. */
  about: string;
  /** The view from before the question, which needs the flat plot. */
  view?: string;
}

const menu = find<HTMLSelectElement>("#asked-run");
let now: Prediction = recall("prediction") ?? { phase: "showing", round: "", run: 0, about: "" };
let suspense = 0;
let changed: () => void;

export function phase(): Phase {
  return now.phase;
}

export function hidesRuns(): boolean {
  return now.phase !== "showing" && now.phase !== "answer";
}

function isRevealed(): boolean {
  return now.phase === "guesses" || now.phase === "answer";
}

export function addQuestion(scene: Outgoing): void {
  if (hidesRuns()) scene.type = "veil";
  if (now.round) scene.question = { round: now.round, run: now.run, revealed: isRevealed() };
}

export function showPrediction(guessed: number): void {
  const guesses = isRevealed() && poll.question.round === now.round ? poll.guesses : NO_GUESSES;
  const frozen = now.phase === "asking" || now.phase === "guesses";
  showQuestion(now.run, Math.max(guessed, guesses.length));
  showDots(isRevealed() ? { run: now.run, guesses } : undefined);
  address.veiled = hidesRuns();
  veil(hidesRuns());
  freeze(frozen);
  capture.tap = frozen ? () => {} : undefined;
  if (now.phase === "setting") showRunMenu();
}

function showRunMenu(): void {
  const runs = store.shownRuns;
  const spelled = runs.map((run) => `${run.index} ${run.label}`).join();
  if (menu.dataset.runs === spelled) return;
  menu.dataset.runs = spelled;
  menu.replaceChildren(
    ...runs.map(({ index, label }) => make("option", { value: String(index), selected: index === now.run }, label)),
  );
}

function enter(next: Phase, question: Partial<Prediction> = {}): void {
  now = { ...now, phase: next, ...question };
  if (next === "showing" || next === "setting") now.round = "";
  keep("prediction", next === "showing" ? undefined : now);
  clearTimeout(suspense);
  if (next === "guesses") suspense = window.setTimeout(answer, SUSPENSE_MILLISECONDS);
  changed();
}

function answer(): void {
  enter("answer");
  if (!reducedMotion.matches) playhead.play(0);
  request();
}

/** Guesses about one scene say nothing of another, which Back or a lesson can bring at any time. */
function dropIfStale(): void {
  if (!now.round || String(store.link.numeric()) === now.about) return;
  enter(now.phase === "answer" ? "showing" : "setting");
  request();
}

export function withdraw(): void {
  const { view } = now;
  enter("showing", { view: "" });
  if (view && store.link.get("view") === boot.defaults.view) {
    store.edit((link) => link.set("view", view), { quiet: true });
  }
}

export function startPredicting(onChange: () => void): void {
  changed = onChange;
  enter(now.phase);
  dropIfStale();
  store.on("edit", dropIfStale);
  // The server's spelling of the scene may arrive after the question was asked.
  store.on("link", () => {
    const about = String(store.link.numeric());
    if (now.round && about !== now.about) enter(now.phase, { about });
  });
  const act = (change: () => void) => (): void => {
    change();
    request();
  };
  onAction({
    predict: () => {
      enter("setting", now.phase === "showing" ? { view: store.link.get("view") } : {});
      store.edit((link) => link.delete("view", "step", "play"), { quiet: true });
    },
    ask: act(() => {
      if (menu.value) enter("asking", { round: token(), run: Number(menu.value), about: String(store.link.numeric()) });
    }),
    reveal: act(() => enter("guesses")),
    withdraw: act(withdraw),
  });
}
