import type { Pen } from "../../core/canvas";
import { find, findAll, setAttribute, show } from "../../core/dom";
import type { sweep } from "../../core/protocol";
import { store } from "../../core/store";
import type { Panel } from "../../plot/panel";
import { plot } from "../../plot/plot";
import { showBasinKey } from "./basin-key";
import { drawBasins } from "./basin-picture";
import { MapStream, type Picture, soloLink } from "./stream";

const section = find("#basins");

/** Side by side, each panel maps its own run. A single panel maps the focused one. */
function runIn(panel: Panel): number {
  return (plot.panels.length > 1 ? panel.runs[0] : store.focused)?.index ?? 0;
}

function currentIn(stream: MapStream<sweep.BasinPass> | undefined): Picture<sweep.BasinPass> | undefined {
  return stream?.stale ? undefined : stream?.picture;
}

/** The basin maps under the paths, one for each panel of the plot. */
export class BasinMaps {
  private readonly streams: MapStream<sweep.BasinPass>[] = [];
  private active = false;
  private surface = "";
  private listed: Picture<sweep.BasinPass> | undefined;

  constructor(private readonly changed: () => void) {
    plot.underlays.add((pen, panel) => this.underlay(pen, panel));
  }

  get problem(): string {
    return this.streams.find((stream) => stream.refusal)?.refusal?.message ?? "";
  }

  setOpen(open: boolean): void {
    const flat = store.link.get("view") !== "3d" || "flat" in find("#flat").dataset;
    show(section, open);
    for (const note of findAll("[data-flat]", section)) show(note, note.dataset.flat === String(flat));
    const active = open && flat;
    const surface = String(["surface", "f", "table"].map((key) => store.scene?.link.get(key)));
    if (active !== this.active || (active && surface !== this.surface)) {
      // Another surface's basins must not lie over this one's contours, even for a moment.
      for (const stream of this.streams) stream.stop();
      [this.active, this.surface] = [active, surface];
      plot.redrawBackground();
    } else if (active) {
      this.ask();
    }
    this.showKey();
  }

  private ask(): void {
    const { scene } = store;
    if (!scene) return;
    for (const [i, panel] of plot.panels.entries()) {
      const [left, right] = panel.visible;
      // Only a curve's variable matters, whichever of the two that is.
      const box = panel.curve ? [left, right, left, right] : panel.visible;
      const link = soloLink(scene, runIn(panel)).delete("start").set("box", box.join());
      this.streams[i] ??= new MapStream("/api/basins", () => this.received());
      this.streams[i].follow(link);
    }
    for (const stream of this.streams.slice(plot.panels.length)) stream.stop();
  }

  private underlay(pen: Pen, panel: Panel): void {
    if (!this.active) return;
    const i = plot.panels.indexOf(panel);
    // Only when the plot draws is its viewport known.
    if (i === 0) {
      this.ask();
      this.showKey();
    }
    const picture = currentIn(this.streams[i]);
    if (picture) drawBasins(pen, panel, picture);
  }

  private received(): void {
    plot.redrawBackground();
    this.changed();
  }

  private showKey(): void {
    const streams = this.active ? this.streams.slice(0, plot.panels.length) : [];
    const picture = currentIn(streams[plot.panels.findIndex((panel) => runIn(panel) === store.focused?.index)]);
    if (picture !== this.listed) showBasinKey(picture);
    this.listed = picture;
    const finished = streams.length > 0 && streams.every((stream) => stream.finished || stream.refusal);
    setAttribute(section, "aria-busy", String(this.active && !finished));
  }
}
