import { boot } from "../core/boot";
import { type Pen, strokeQuickly } from "../core/canvas";
import { dragRatio, isLagging } from "../core/lag";
import type { Point } from "../core/link";
import { playhead } from "../core/playhead";
import { type Run, store } from "../core/store";
import { blend, colour, theme, weight } from "../core/theme";
import { drawLabels } from "../plot/labels";
import { Panel } from "../plot/panel";
import { plot } from "../plot/plot";
import { drawStart } from "../plot/start";
import { drapeOf, type Strokes } from "./drape";
import type { Spot } from "./height-field";
import { dot, type Projection } from "./projection";

/** When all paths together are longer than a tangle, in pixels, those longer than a scribble are drawn fine. */
const TANGLE = 50000;
const SCRIBBLE = 4000;

/** The whole canvas as a panel whose paths are in pixels already, so that the flat plot's labels can name them. */
class Screen extends Panel {
  constructor(
    private readonly projection: Projection,
    runs: Run[],
  ) {
    const projected = runs.map((run) => ({ ...run, path: drapeOf(run.path, projection).onScreen }));
    super(0, 0, projection.width, projection.height, projection.field.box, projected);
  }

  override x(x: number): number {
    return x;
  }

  override y(y: number): number {
    return y;
  }

  override pinned(point: Point): Point {
    return this.projection.pixel(this.projection.field.spotOf(point));
  }
}

/** Draws all that lies on the surface: minima, paths, the start, labels and balls. */
export function drawRace(pen: Pen, projection: Projection): void {
  const size = weight() * (projection.width < 500 ? 0.8 : 1);
  const { time } = playhead;
  const { field } = projection;
  const runs = store.plottedRuns.filter((run) => run.path.count > 0);
  const tangled = runs.reduce((ink, run) => ink + drapeOf(run.path, projection).ink, 0) > TANGLE;
  drawMinima(pen, projection, size);
  for (const run of runs) drawPath(pen, projection, run, size, tangled);
  const start = field.spotOf(store.start);
  drawStart(
    pen,
    projection.pixel(start),
    size,
    !field.holds(store.start) || !projection.sees(start),
    0.6 + 0.4 * projection.out[2],
  );
  drawLabels(pen, new Screen(projection, runs), plot.strength);
  const balls = runs.map((run) => {
    const [x, y] = run.path.at(time);
    const inside = field.holds([x, y]);
    const exit = inside ? undefined : drapeOf(run.path, projection).lastTouched(time);
    return { run, spot: exit ?? field.spotOf([x, y]), inside };
  });
  // A run that has left the box waits, faded, where it left. One behind a hill shows faintly through it.
  for (const { run, spot, inside } of balls.sort(
    (a, b) => nearness(projection, a.spot) - nearness(projection, b.spot),
  )) {
    pen.globalAlpha = plot.strength(run.index) * (inside && projection.sees(spot) ? 1 : 0.5);
    drawBall(pen, run.look, projection.pixel(spot), 9 * size);
  }
  pen.globalAlpha = 1;
}

/** Coarse, so that balls at one minimum keep their order and do not flicker. */
function nearness(projection: Projection, spot: Spot): number {
  return Math.round(20 * dot(spot, projection.out));
}

function drawPath(pen: Pen, projection: Projection, run: Run, size: number, tangled: boolean): void {
  const { path, look } = run;
  const { time } = playhead;
  const drape = drapeOf(path, projection);
  const strength = plot.strength(run.index);
  const grain = 1 / dragRatio();
  const widest = tangled && drape.ink > SCRIBBLE ? 0.99 * grain : Number.POSITIVE_INFINITY;
  const stroke = ({ seen, hidden }: Strokes, width: number, alpha: number): void => {
    pen.globalAlpha = 0.3 * alpha * strength;
    strokeQuickly(pen, hidden, Math.min(widest, 1.25 * size), grain);
    pen.globalAlpha = alpha * strength;
    strokeQuickly(pen, seen, Math.min(widest, width * size), grain);
  };
  pen.lineJoin = "bevel";
  pen.strokeStyle = pen.fillStyle = colour(look);
  const running = time < path.count - 1;
  if (running) stroke(drape.whole, 1.25, 0.5);
  stroke(running ? drape.upTo(time) : drape.whole, 2.1, 1);
  for (const { pixel, time: reached } of drape.dots) {
    if (reached > time || widest < 1 || isLagging()) break;
    pen.beginPath();
    pen.arc(...pixel, 2.5 * size, 0, 2 * Math.PI);
    pen.fill();
  }
  pen.globalAlpha = 1;
}

/** Draws a shaded ball that rests on a pixel and wears its run's marker. */
function drawBall(pen: Pen, look: number, [x, foot]: Point, radius: number): void {
  const y = foot - 0.6 * radius;
  pen.fillStyle = "#00000030";
  pen.beginPath();
  pen.ellipse(x + 0.3 * radius, y + 0.85 * radius, radius, 0.4 * radius, 0, 0, 2 * Math.PI);
  pen.fill();
  const shading = pen.createRadialGradient(
    x - 0.4 * radius,
    y - 0.5 * radius,
    0,
    x - 0.2 * radius,
    y - 0.2 * radius,
    1.3 * radius,
  );
  shading.addColorStop(0, `rgb(${blend(colour(look), "#ffffff", 0.5)})`);
  shading.addColorStop(0.5, colour(look));
  shading.addColorStop(1, `rgb(${blend(colour(look), "#000000", 0.35)})`);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.lineWidth = radius / 4;
  pen.strokeStyle = theme().paper;
  pen.stroke();
  pen.fillStyle = shading;
  pen.fill();
  pen.beginPath();
  for (const [dx, dy] of boot.looks[look]?.marker ?? []) pen.lineTo(x + 0.46 * radius * dx, y + 0.46 * radius * dy);
  pen.fillStyle = theme().paper;
  pen.fill();
}

function drawMinima(pen: Pen, projection: Projection, size: number): void {
  const arm = (6 * size) / projection.scale;
  pen.beginPath();
  for (const minimum of store.scene?.surface.minima.slice(0, 8) ?? []) {
    const [x, y, z] = projection.field.spotOf(minimum);
    if (!projection.field.holds(minimum) || !projection.sees([x, y, z])) continue;
    pen.moveTo(...projection.pixel([x - arm, y, z]));
    pen.lineTo(...projection.pixel([x + arm, y, z]));
    pen.moveTo(...projection.pixel([x, y - arm, z]));
    pen.lineTo(...projection.pixel([x, y + arm, z]));
  }
  pen.lineWidth = 1.5 * size;
  pen.strokeStyle = theme().faint;
  pen.stroke();
}
