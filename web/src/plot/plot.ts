import { Canvas, drawMarker, type Pen, strokeQuickly } from "../core/canvas";
import { find, show } from "../core/dom";
import { coalesced } from "../core/frame";
import { dragRatio, isLagging } from "../core/lag";
import { playhead } from "../core/playhead";
import { type Scene, store } from "../core/store";
import { type TextSprite, textSprite } from "../core/text-sprite";
import { colour, isDark, weight } from "../core/theme";
import { drawAxes, drawContours, drawMinima } from "./background";
import { drawLabels } from "./labels";
import { drawLevels } from "./levels";
import { layOut, type Panel, titleHeight } from "./panel";
import { drawStart } from "./start";
import { trailOf } from "./trail";
import { curveView, shownBox } from "./viewport";

/** Draws in one panel, in the panel's own pixels. */
export type Layer = (pen: Pen, panel: Panel) => void;

/** Past this many pieces of line in all, paths are drawn fine and with fewer dots, to keep up with the playhead. */
const TANGLE = 6000;
/** This many pixels of line count as one more piece. */
const PIECE_LENGTH = 20;
const MOST_DOTS = 2400;
/** A panel narrower than this has little room for its title. */
const NARROW_PANEL = 260;

function piecesIn(panel: Panel): number {
  return panel.runs.reduce((sum, { path }) => {
    const { line, ink } = trailOf(path, panel);
    return sum + line.length / 4 + ink / PIECE_LENGTH;
  }, 0);
}

const view = find("#flat");
const handle = find("#start");
const tools = find(".plot-tools");
/** The width and height, in pixels, of the corner in which the tools could cover the start. */
const TOOLS_CORNER = [75, 200] as const;
const resetButton = find('[data-action="reset_view"]');

/** The flat plot. Contours have a canvas of their own, so that a slider redraws only the paths. */
class Plot {
  panels: Panel[] = [];
  /** Drawn over the contours. Call redrawBackground when one changes. */
  readonly underlays = new Set<Layer>();
  /** Drawn over the paths. Call redraw when one changes. */
  readonly overlays = new Set<Layer>();
  /** Says which run to bring forward, if any. */
  spotlight: () => number | undefined = () => undefined;
  /** Says whether the paths go unnamed, because an overlay needs the room for labels of its own. */
  unlabelled: () => boolean = () => false;

  readonly redraw: () => void = coalesced(() => this.draw());
  private readonly backgroundCanvas = new Canvas(find("#background"), this.redraw);
  private readonly pathCanvas = new Canvas(find("#paths"), this.redraw);
  private backgroundDrawn: unknown[] = [];

  redrawBackground(): void {
    this.backgroundDrawn = [];
    this.redraw();
  }

  /** Fades the other runs while a slider is held, which shows what it drives, or while one has the spotlight. */
  readonly strength = (run: number): number => {
    const { dragging, runs } = store.lastEdit;
    const spot = this.spotlight();
    const lit = spot !== undefined ? [spot] : dragging && runs;
    return !lit || lit.includes(run) || store.link.get("view") === "side" ? 1 : 0.3;
  };

  private draw(): void {
    const { scene } = store;
    const { width, height } = this.pathCanvas;
    show(view, store.link.get("view") !== "3d" || "flat" in view.dataset);
    show(
      resetButton,
      Boolean(scene) &&
        (String(store.box) !== String(scene?.surface.box) || ["camera", "range"].some((key) => store.link.get(key))),
    );
    if (!scene || !width || !height || view.hidden || (scene.curve && !curveView())) return;
    const within = (room: number): Panel[] =>
      layOut(width, room, shownBox(), store.plottedRuns, store.link.get("view") === "side");
    this.panels = within(height);
    // Narrow panels need the strip of titles for themselves, so the tools get one of their own below.
    const narrow = this.panels.length > 1 && (this.panels[0]?.width ?? 0) < NARROW_PANEL;
    if (narrow) this.panels = within(height - titleHeight());
    const [first] = this.panels;
    if (!first) return;
    const inputs = [
      scene.contours ?? scene.curve,
      scene.surface,
      first.view,
      this.panels.length,
      isDark(),
      weight(),
      devicePixelRatio,
    ];
    if (inputs.some((input, i) => input !== this.backgroundDrawn[i])) {
      this.backgroundDrawn = inputs;
      this.inPanels(this.backgroundCanvas, (pen, panel) => this.drawBackground(pen, panel, scene));
    }
    const tangled = this.panels.reduce((sum, panel) => sum + piecesIn(panel), 0) > TANGLE;
    const ratio = dragRatio();
    this.inPanels(this.pathCanvas, (pen, panel) => this.drawRace(pen, panel, tangled, 1 / ratio), ratio);
    if (this.panels.length > 1) for (const panel of this.panels) this.drawTitle(this.pathCanvas.pen, panel);
    view.classList.toggle("panelled", this.panels.length > 1);
    view.classList.toggle("narrow", narrow);
    const [x, y] = first.pinned(store.start, START_MARGIN);
    handle.style.translate = `${first.left + x}px ${first.top + y}px`;
    // The tools give way to the start, but never from under the pointer or in mid-drag.
    if (!store.lastEdit.dragging && !tools.matches(":hover"))
      tools.classList.toggle("aside", first.width - x < TOOLS_CORNER[0] && y < TOOLS_CORNER[1]);
  }

  private inPanels(canvas: Canvas, layer: Layer, ratio?: number): void {
    const pen = canvas.begin(ratio);
    if (!pen) return;
    for (const panel of this.panels) {
      pen.save();
      pen.translate(panel.left, panel.top);
      pen.beginPath();
      pen.rect(0, 0, panel.width, panel.height);
      pen.clip();
      layer(pen, panel);
      pen.restore();
    }
  }

  private drawBackground(pen: Pen, panel: Panel, scene: Scene): void {
    const { contours, curve } = scene;
    if (contours) drawContours(pen, panel, contours);
    if (curve) curveView()?.draw(pen, panel, curve);
    for (const layer of this.underlays) layer(pen, panel);
    if (contours && panel.width >= NARROW_PANEL) drawLevels(pen, panel, contours, scene);
    drawAxes(pen, panel, scene);
    drawMinima(pen, panel, scene);
  }

  private drawRace(pen: Pen, panel: Panel, tangled: boolean, pixel: number): void {
    const size = weight() * (panel.width < 500 ? 0.8 : 1);
    const { time } = playhead;
    const runs = panel.runs.filter((run) => run.path.count > 0);
    const { strength } = this;
    const width = (usual: number): number => (tangled ? pixel : usual * size);
    const mostDots = (tangled ? MOST_DOTS / 3 : MOST_DOTS) / store.plottedRuns.length;
    pen.lineJoin = "bevel";
    for (const { path, look, index } of runs) {
      const trail = trailOf(path, panel);
      pen.strokeStyle = pen.fillStyle = colour(look);
      if (time < path.count - 1) {
        // The way ahead is always in sight, so a slider shows its whole effect at any step.
        pen.globalAlpha = 0.7 * strength(index);
        strokeQuickly(pen, trail.shape(Number.POSITIVE_INFINITY), width(1.25), pixel);
      }
      pen.globalAlpha = strength(index);
      strokeQuickly(pen, trail.shape(time), width(1.75), pixel);
      if (!isLagging()) trail.drawDots(pen, time, 2.1 * size, mostDots);
    }
    pen.globalAlpha = 1;
    // Out of view, the handle stays at the edge, where it can still be dragged.
    const start = panel.pinned(store.start, START_MARGIN);
    drawStart(pen, start, size, String(start) !== String(panel.pixel(store.start)));
    if (this.panels.length === 1 && !this.unlabelled()) drawLabels(pen, panel, strength);
    for (const { path, look, index } of runs) {
      // A run that has left the plot waits, faded, at the edge.
      const [x, y] = trailOf(path, panel).head(time);
      const [pinnedX, pinnedY] = panel.inside([x, y], 7 * size);
      const outside = Math.abs(pinnedX - x) + Math.abs(pinnedY - y) > 7 * size;
      pen.globalAlpha = strength(index) * (outside ? 0.45 : 1);
      drawMarker(pen, look, pinnedX, pinnedY, 5.5 * size);
    }
    pen.globalAlpha = 1;
    for (const layer of this.overlays) layer(pen, panel);
  }

  private drawTitle(pen: Pen, { runs: [run], left, top, width }: Panel): void {
    if (!run) return;
    const size = weight();
    const middle = top - titleHeight() / 2 + 1;
    pen.clearRect(left, top - titleHeight(), width, titleHeight()); // The end of a long name to the left.
    drawMarker(pen, run.look, left + 13 * size, middle, 4.5 * size);
    const title = (name: string): TextSprite =>
      textSprite(name, colour(run.look), width < NARROW_PANEL ? 11.5 : 13.5, 600);
    // Short of room, what sets a run apart matters more than its method.
    const fits = title(run.label).width < width - 24 * size;
    title(fits ? run.label : run.label.replace(/.*? · /, "")).draw(pen, left + 24 * size, middle, 0);
  }
}

export const START_MARGIN = 12;

export const plot: Plot = new Plot();

store.on(["scene", "playhead", "theme"], plot.redraw);

// A change to the runs shows only with the server's answer, and so does the fading of the others.
// Drawing before then would make that frame late.
let drawnFor = { link: "", dragging: false };
store.on("link", () => {
  const wanted = { link: String(store.link.copy().delete("run", "tuned")), dragging: Boolean(store.lastEdit.dragging) };
  if (wanted.link !== drawnFor.link || (drawnFor.dragging && !wanted.dragging)) plot.redraw();
  drawnFor = wanted;
});
