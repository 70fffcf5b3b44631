// The line under a hyperparameter map. It reports a real run, since a cell stands for only one value in its square.

import { verdictOf } from "../../controls/runs";
import { text } from "../../core/boot";
import { brief } from "../../core/format";
import type { Point } from "../../core/link";
import type { sweep } from "../../core/protocol";
import { store } from "../../core/store";
import { latest, post } from "../../net/api";
import { soloLink } from "./stream";

interface Result {
  ending: string;
  loss: number | undefined;
}

export class Reading {
  private tried: { link: string; result: Result } | undefined;
  private readonly fetchRun = latest(
    async (link) => (await (await post("/api/run", link.copy().set("points", 0))).json()).runs[0],
    ({ ending, loss }, link) => {
      this.tried = { link: String(link), result: { ending, loss: loss[0] } };
      this.changed();
    },
    () => {}, // The map itself shows why the server refuses this scene.
  );

  constructor(private readonly changed: () => void) {}

  /** Says how the focused run ends with some values of the map's parameters. */
  at(axes: sweep.Axis[], values: Point): string {
    const result = this.resultAt(axes, values);
    const place = axes.map((axis, i) => `${axis.symbol} ${brief(values[i] ?? 0, 6)}`);
    if (!result) return [...place, "…"].join(" · ");
    const byLoss = store.link.get("measure") === "loss" && result.loss !== undefined;
    const loss = byLoss ? [text("tune.last_loss", { loss: brief(result.loss as number) })] : [];
    return [...place, result.ending, ...loss].join(" · ");
  }

  private resultAt(axes: sweep.Axis[], values: Point): Result | undefined {
    const { scene, focused: run } = store;
    if (!scene || !run) return undefined;
    if (axes.every(({ key }, i) => Number(scene.link.getRun(run.index, key)) === values[i])) {
      const { ending, count } = run.path;
      return ending && { ending: verdictOf(run), loss: count ? run.path.loss(count - 1) : undefined };
    }
    if (store.link !== scene.link) return undefined; // The run is on its way there.
    const link = soloLink(scene, run.index);
    for (const [i, { key }] of axes.entries()) link.setRun(0, key, values[i] ?? 0);
    this.fetchRun(link);
    return this.tried?.link === String(link) ? this.tried.result : undefined;
  }
}
