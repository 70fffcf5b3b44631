// The fair race: tunes every run on an equal budget, and reports what changed.

import { text } from "../../core/boot";
import { find, make, setText, show } from "../../core/dom";
import { brief } from "../../core/format";
import type { Link } from "../../core/link";
import type { server, sweep } from "../../core/protocol";
import { type Run, type Scene, store } from "../../core/store";
import { toast } from "../../core/toast";
import { post, Refused } from "../../net/api";

const report = find("#fair-report");
const undoButton = find("#fair-undo");

/** The race that the report is about, and the request for it while that is under way. */
let subject: { race: string; request?: AbortController; before?: string[] } | undefined;

/** Is the same for links with the same numbers, however the page or the server spells and orders their runs' keys. */
function raceOf(link: Link): string {
  const race = link.numeric();
  const tidy = (pair: string): string => pair.replace(/:([\d.].*)/, (_, value) => `:${Number(value)}`);
  race.runs = race.runs.map((run) =>
    run
      .split(",")
      .filter((pair) => !pair.startsWith("hide:"))
      .map(tidy)
      .sort()
      .join(),
  );
  return String(race);
}

function say(message: string, rows: HTMLElement[] = []): void {
  setText(find("p", report), message);
  find("tbody", report).replaceChildren(...rows);
  show(find("table", report), rows.length > 0);
  show(undoButton, Boolean(subject?.before));
  if (message) report.scrollIntoView({ block: "nearest" });
}

function rowOf(run: Run, { symbols, values, steps, loss }: sweep.Tuned, before: Link): HTMLElement {
  const changes = Object.entries(values).flatMap(([key, value]) => {
    const old = Number(before.getRun(run.index, key));
    return old === value ? [] : `${symbols[key]} ${brief(old, 4)} → ${brief(value)}`;
  });
  const cells = [changes.join("\n") || text("tune.kept"), String(steps ?? "–"), loss === undefined ? "–" : brief(loss)];
  const name = make("th", { scope: "row" }, run.label);
  return make("tr", { className: `look-${run.look}` }, name, ...cells.map((cell) => make("td", {}, cell)));
}

function apply(scene: Scene, runs: sweep.Tuned[], rules: string): void {
  const link = store.link.copy();
  for (const [run, { values }] of runs.entries()) {
    for (const [key, value] of Object.entries(values)) link.setRun(run, key, value);
  }
  subject = { race: raceOf(link), before: store.link.runs };
  store.replace(link);
  say(
    rules,
    scene.runs.map((run) => rowOf(run, runs[run.index] as sweep.Tuned, scene.link)),
  );
}

async function tune(): Promise<void> {
  const { scene } = store;
  if (!scene || scene.hidden || subject?.request) return;
  const request = new AbortController();
  const race = raceOf(scene.link);
  subject = { race, request };
  say(text("tune.working"));
  try {
    const { runs, rules }: server.TuneAnswer = await (
      await post("/api/tune", scene.link.numeric(), request.signal)
    ).json();
    forgetIfOutdated();
    if (!request.signal.aborted) apply(scene, runs, rules);
  } catch (error) {
    if (request.signal.aborted) return;
    subject = { race };
    say(error instanceof Refused ? error.message : text("no_answer"));
  }
}

function forgetIfOutdated(): void {
  if (!subject || (store.visibleScene && subject.race === raceOf(store.link))) return;
  const { request } = subject;
  request?.abort();
  subject = undefined;
  say("");
  if (request) toast(text("tune.overtaken"));
}

function undo(): void {
  const { before } = subject ?? {};
  find("#fair").focus();
  if (!before) return;
  store.edit((link) => {
    link.runs = before;
  });
}

export function startFairRace(): void {
  undoButton.addEventListener("click", undo);
  find("#fair").addEventListener("click", tune);
  store.on(["scene", "link"], forgetIfOutdated);
}
