import type { Pen } from "../core/canvas";
import type { Point } from "../core/link";
import { theme } from "../core/theme";

/** Draws the start's ring: dashed if the start itself is out of sight, and squashed if seen at a slant. */
export function drawStart(pen: Pen, [x, y]: Point, size: number, unseen: boolean, squash = 1): void {
  const disc = (radius: number): void => {
    pen.beginPath();
    pen.ellipse(x, y, radius * size, radius * size * squash, 0, 0, 2 * Math.PI);
    pen.fill();
  };
  pen.setLineDash(unseen ? [3, 3] : []);
  pen.fillStyle = `${theme().paper}d0`;
  disc(9);
  pen.lineWidth = 2 * size;
  pen.strokeStyle = pen.fillStyle = theme().ink;
  pen.stroke();
  pen.setLineDash([]);
  disc(2.5);
}
