import type { Pen } from "../../core/canvas";
import { clamp } from "../../core/format";
import type { Point } from "../../core/link";
import { font, theme, weight } from "../../core/theme";
import type { Panel } from "../../plot/panel";

const DIRECTIONS = 12;

/** Writes labels beside the parts of a step, clear of each other and of the lines that it is told about. */
export class Tags {
  private readonly obstacles: Point[] = [];
  private readonly wanted: { label: string; near: Point; fill: string }[] = [];

  avoid(from: Point, to: Point): void {
    const count = Math.min(60, Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 5)) || 1;
    for (let i = 0; i <= count; i++) {
      this.obstacles.push([from[0] + ((to[0] - from[0]) * i) / count, from[1] + ((to[1] - from[1]) * i) / count]);
    }
  }

  add(label: string, near: Point, fill: string = theme().ink): void {
    this.wanted.push({ label, near, fill });
  }

  draw(pen: Pen, panel: Panel): void {
    pen.font = font(panel.width < 500 ? 11 : 12.5, 500);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const { label, near, fill } of this.wanted) {
      if (!(near[0] >= 0 && near[0] <= panel.width && near[1] >= 0 && near[1] <= panel.height)) continue;
      const [reachX, reachY] = [pen.measureText(label).width / 2 + 3, 8 * weight()];
      const [x, y] = this.place(panel, near, reachX, reachY);
      for (const edge of [y - reachY, y, y + reachY]) this.avoid([x - reachX, edge], [x + reachX, edge]);
      pen.beginPath();
      pen.roundRect(x - reachX, y - reachY, 2 * reachX, 2 * reachY, 4);
      pen.fillStyle = `${theme().paper}e6`;
      pen.fill();
      pen.fillStyle = fill;
      pen.fillText(label, x, y);
    }
  }

  private place(panel: Panel, near: Point, reachX: number, reachY: number): Point {
    let best = { cost: Number.POSITIVE_INFINITY, spot: near };
    for (let choice = 0; choice < 3 * DIRECTIONS; choice++) {
      const ring = Math.floor(choice / DIRECTIONS);
      const [angle, gap] = [(2 * Math.PI * choice) / DIRECTIONS, (7 + 8 * ring) * weight()];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      // The label's nearest edge or corner is at the gap.
      const x = clamp(near[0] + gap * cos + clamp(2 * cos, -1, 1) * reachX, reachX, panel.width - reachX);
      const y = clamp(near[1] + gap * sin + clamp(2 * sin, -1, 1) * reachY, reachY, panel.height - reachY);
      const covered = this.obstacles.filter(([a, b]) => Math.abs(a - x) < reachX + 3 && Math.abs(b - y) < reachY + 3);
      const cost = 2 * covered.length + ring;
      if (cost < best.cost) best = { cost, spot: [x, y] };
    }
    return best.spot;
  }
}
