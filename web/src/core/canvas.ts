import { boot } from "./boot";
import { flush } from "./frame";
import { colour, theme } from "./theme";

export type Pen = CanvasRenderingContext2D;

/** A canvas that stays sharp at any size and pixel ratio, and is drawn on in CSS pixels. */
export class Canvas {
  width = 0;
  height = 0;
  readonly pen: Pen;

  constructor(
    readonly element: HTMLCanvasElement,
    resized: () => void,
  ) {
    this.pen = element.getContext("2d") as Pen;
    new ResizeObserver(([entry]) => {
      if (!entry) return;
      ({ width: this.width, height: this.height } = entry.contentRect);
      resized();
      flush(); // This frame would otherwise show the old picture stretched.
    }).observe(element);
  }

  /** Clears the canvas, and returns its pen unless it is out of sight. The ratio is of its own pixels to CSS pixels. */
  begin(ratio = devicePixelRatio): Pen | undefined {
    const { element, pen } = this;
    const width = Math.round(this.width * ratio);
    const height = Math.round(this.height * ratio);
    if (!width || !height) return undefined;
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    // Cleared to the last pixel, the old picture need not be copied first.
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.scale(width / this.width, height / this.height);
    return pen;
  }
}

/** Three thin lines look like a thick one if they are this far apart, for each pixel that it is thicker. */
const STRANDS = [
  [0, -0.66],
  [0.57, 0.33],
  [-0.57, 0.33],
] as const;

/**
 * Strokes a long line. With no graphics card, one no wider than a device pixel is drawn many times
 * quicker than any other, so a line that is redrawn in a drag is made of those where it can be.
 */
export function strokeQuickly(pen: Pen, shape: Path2D, width: number, pixel = 1 / devicePixelRatio): void {
  pen.lineWidth = width > 2.2 * pixel ? width : 0.99 * pixel;
  if (width > 2.2 * pixel || width < 1.5 * pixel || pen.globalAlpha < 1) {
    pen.stroke(shape);
    return;
  }
  for (const [dx, dy] of STRANDS) {
    pen.translate(dx * (width - pixel), dy * (width - pixel));
    pen.stroke(shape);
    pen.translate(dx * (pixel - width), dy * (pixel - width));
  }
}

export function drawMarker(pen: Pen, look: number, x: number, y: number, radius: number): void {
  pen.beginPath();
  for (const [dx, dy] of boot.looks[look]?.marker ?? []) pen.lineTo(x + dx * radius, y + dy * radius);
  pen.closePath();
  pen.lineJoin = "round";
  pen.lineWidth = radius / 2;
  pen.strokeStyle = theme().paper;
  pen.stroke();
  pen.fillStyle = colour(look);
  pen.fill();
}

/** Writes text that stays legible over lines. */
export function drawText(pen: Pen, content: string, x: number, y: number, fill: string): void {
  pen.lineJoin = "round";
  pen.lineWidth = 3.5;
  pen.strokeStyle = `${theme().paper}cc`;
  pen.strokeText(content, x, y);
  pen.fillStyle = fill;
  pen.fillText(content, x, y);
}
