// The Step tab: one step of one run, as its rule, its numbers and its arrows on the plot.

import { isChosenByHand, revealTab } from "../../controls/tabs";
import { text } from "../../core/boot";
import { Canvas } from "../../core/canvas";
import { find, onAction, setAttribute, setText, show } from "../../core/dom";
import { brief } from "../../core/format";
import { coalesced, paced } from "../../core/frame";
import { playhead } from "../../core/playhead";
import type { inspect } from "../../core/protocol";
import { type Run, store } from "../../core/store";
import { latest, post } from "../../net/api";
import { role } from "../../net/session";
import { plot } from "../../plot/plot";
import { showLegend } from "./legend";
import { drawStep, magnification } from "./overlay";
import { drawProfile } from "./profile";
import { showRay } from "./ray";
import { clearNumbers, showRule } from "./rule";

/** By this step a method has some memory, and its steps are still long. */
const EARLY_STEP = 5;
/** While the race plays, the numbers change at most this often, in milliseconds. The arrows follow every answer. */
const READING_GAP = 120;

const panel = find("#step");
const error = find("#step-error");
const redraw = coalesced(draw);
const writeAtReadingPace = paced(READING_GAP, write);
const profile = new Canvas(find("#step-taylor canvas"), redraw);

let answer: { report: inspect.Report; index: number; link: string } | undefined;
/** The answer is from before the tab opened, or before a question hid the runs. */
let outdated = false;
let opening: { byHand: boolean } | undefined;
let revealing = false;
let wasOpen = false;

const isOpen = (): boolean => store.link.get("tab") === "step";
const withTaylor = (): boolean => store.link.get("taylor") === "1";
/** Magnified arrows would cover the two paths that a student is comparing. */
const hasStudentPath = (): boolean => store.link.get("path") !== "";
const lastStep = (run: Run): number => Math.max(0, run.path.count - 1);

function shown(): { report: inspect.Report; run: Run } | undefined {
  const run = answer && store.scene?.runs[answer.index];
  return isOpen() && !outdated && store.visibleScene && answer && run ? { report: answer.report, run } : undefined;
}

function changed(message = ""): void {
  setText(error, message);
  show(error, message !== "");
  redraw();
  plot.redraw();
}

const fetchReport = latest(
  async (link): Promise<inspect.Report> => (await post("/api/step", link)).json(),
  (report, link) => {
    answer = { report, index: Number(link.get("focus")) - 1, link: String(link) };
    outdated = !isOpen() || !store.visibleScene;
    changed();
  },
  (message) => {
    answer = undefined;
    changed(message);
  },
);

function goEarly(): void {
  const run = store.focused;
  if (run) playhead.seek(Math.min(EARLY_STEP, Math.floor(lastStep(run) / 2)), { quiet: true });
}

/** A run's last step is its dullest, so the tab opens on an early one unless the link asks for the last. */
function finishOpening(run: Run): void {
  if (!opening || !run.path.ending) return;
  const { byHand } = opening;
  opening = undefined;
  const over = lastStep(run) > 0 && playhead.step >= lastStep(run) && !playhead.playing;
  if (over && !role.following && (byHand || !store.link.get("step"))) goEarly();
}

function follow(): void {
  const { scene, focused: run } = store;
  if (isOpen() && !wasOpen) {
    opening = { byHand: isChosenByHand("step") };
    revealing = opening.byHand;
  }
  wasOpen = isOpen();
  outdated ||= !wasOpen || !scene || scene.hidden;
  if (wasOpen && scene && !scene.hidden && run) {
    finishOpening(run);
    // Every step past the run's end has the same answer.
    const step = Math.min(playhead.step, lastStep(run));
    const link = scene.link
      .numeric()
      .set("focus", run.index + 1)
      .set("weight", store.link.get("weight"))
      .set("step", step);
    if (outdated && answer?.link === String(link)) {
      outdated = false;
      changed();
    }
    fetchReport(link);
  }
}

function draw(): void {
  const { report } = shown() ?? {};
  show(panel, Boolean(report));
  if (!report) clearNumbers();
  else writeAtReadingPace(!playhead.playing);
}

function write(): void {
  const { report, run } = shown() ?? {};
  if (!report || !run) return;
  setAttribute(panel, "class", `step look-${run.look}`);
  show(find("#step-last"), Boolean(report.status) && report.step > 1);
  // A curve shows both models on the plot itself.
  show(find("#step-taylor"), withTaylor() && Boolean(report.taylor) && !store.scene?.curve);
  show(find("#step-profile"), Boolean(report.profile));
  show(find("#step-contours"), !find("#flat").hidden);
  show(find("#step-arrows"), Boolean(report.arrows) && !run.hidden && !hasStudentPath() && !find("#flat").hidden);
  showRule(report);
  showLegend(report, run.look);
  showRay(report, run.look);
  drawProfile(profile, report, run.look);
  if (revealing) revealTab();
  revealing = false;
}

plot.overlays.add((pen, view) => {
  const { report, run } = shown() ?? {};
  if (!report || !run || !view.runs.includes(run) || hasStudentPath()) return;
  drawStep(pen, view, report, run.look, withTaylor());
  const times = magnification(report, view);
  setText(find("#step-magnified"), times === 1 ? "" : text("step.magnified", { times: brief(times) }));
});

const otherSpotlight = plot.spotlight;
plot.spotlight = () => (isOpen() && !store.focused?.hidden ? store.focused?.index : otherSpotlight());
plot.unlabelled = () => isOpen() && !store.focused?.hidden && !hasStudentPath() && Boolean(answer?.report.arrows);

onAction({
  early_step: () => {
    goEarly();
    find("select", panel).focus();
  },
});
store.on(["scene", "link", "playhead"], coalesced(follow));
store.on(["scene", "link", "theme"], redraw);
follow();
