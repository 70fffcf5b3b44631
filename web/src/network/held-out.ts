// What a run makes of the held-out rows, where there is no boundary to draw.
import { fromBase64 } from "../core/bytes";
import type { Pen } from "../core/canvas";
import { make } from "../core/dom";
import type { plan } from "../core/protocol";
import type { Run } from "../core/store";
import { blend, colour, font, theme, weight } from "../core/theme";
import type { Moment } from "./predictions";
import type { Picture } from "./progress";

const DIGIT = 8;
let digits: { network: plan.Network; ink: string; sheet: HTMLCanvasElement } | undefined;

/** Returns the held-out rows that get the wrong class. */
export function mistakesIn({ targets = [] }: plan.Network, { cells }: Picture): number[] {
  return [...targets.keys()].filter((row) => targets[row] !== cells[row]);
}

/** All the held-out digits, one below another. */
function digitsOf(network: plan.Network): HTMLCanvasElement {
  const { ink } = theme();
  if (digits?.network !== network || digits.ink !== ink) {
    const [pixels, rgb] = [fromBase64(network.ink ?? ""), blend(ink, ink, 0)];
    const image = new ImageData(DIGIT, pixels.length / DIGIT);
    for (const [i, alpha] of pixels.entries()) image.data.set([...rgb, alpha], 4 * i);
    digits = { network, ink, sheet: make("canvas", { width: image.width, height: image.height }) };
    digits.sheet.getContext("2d")?.putImageData(image, 0, 0);
  }
  return digits.sheet;
}

export function drawMistakes(pen: Pen, side: number, network: plan.Network, { before }: Moment, { look }: Run): void {
  const across = side < 160 ? 4 : 5;
  const cell = side / across;
  const wrong = mistakesIn(network, before);
  const shown = wrong.length > across ** 2 ? across ** 2 - 1 : wrong.length;
  const corner = (i: number): [number, number] => [(i % across) * cell, Math.floor(i / across) * cell];
  pen.imageSmoothingEnabled = false;
  pen.font = font((0.3 * cell) / weight(), 700);
  pen.textAlign = "right";
  pen.textBaseline = "alphabetic";
  pen.fillStyle = colour(look);
  for (const [i, row] of wrong.slice(0, shown).entries()) {
    const [x, y] = corner(i);
    pen.drawImage(
      digitsOf(network),
      0,
      DIGIT * row,
      DIGIT,
      DIGIT,
      x + 0.04 * cell,
      y + 0.13 * cell,
      0.72 * cell,
      0.72 * cell,
    );
    pen.fillText(String(before.cells[row]), x + 0.92 * cell, y + 0.86 * cell);
  }
  const [x, y] = corner(shown);
  if (shown < wrong.length) pen.fillText(`+${wrong.length - shown}`, x + 0.92 * cell, y + 0.62 * cell);
}

export function drawConfusion(pen: Pen, side: number, network: plan.Network, { before }: Moment, { look }: Run): void {
  const { classes = [], targets = [] } = network;
  const counts = classes.map((_, truth) => {
    const guesses = before.cells.filter((_, row) => targets[row] === truth);
    return classes.map((_, predicted) => guesses.filter((guess) => guess === predicted).length);
  });
  const cell = side / classes.length;
  pen.textBaseline = "middle";
  pen.textAlign = "center";
  for (const [truth, row] of counts.entries()) {
    const total = row.reduce((sum, count) => sum + count);
    for (const [predicted, count] of row.entries()) {
      const [x, y] = [predicted * cell, truth * cell];
      pen.fillStyle = `rgb(${blend(theme().paper, colour(look), count ? 0.1 + (0.3 * count) / total : 0)})`;
      pen.fillRect(x, y, cell, cell);
      pen.fillStyle = theme().ink;
      pen.font = font(Math.min(16, (0.5 * cell) / weight()), 600);
      if (count) pen.fillText(String(count), x + cell / 2, y + cell / 2);
      pen.font = font(10.5);
      if (truth === predicted && cell > 34) pen.fillText(classes[truth] ?? "", x + cell / 2, y + 0.18 * cell, cell - 4);
    }
  }
}

export function drawScatter(pen: Pen, side: number, network: plan.Network, moment: Moment, { look }: Run): void {
  const { before, after, share } = moment;
  pen.beginPath();
  pen.moveTo(0, side);
  pen.lineTo(side, 0);
  pen.lineWidth = 1;
  pen.strokeStyle = theme().contour;
  pen.stroke();
  pen.beginPath();
  const radius = Math.max(1.5, side / 110);
  for (const [row, target] of (network.targets ?? []).entries()) {
    const x = side * Math.max(0, Math.min(1, (1 + target / network.reach) / 2));
    const y = side * (1 - ((before.cells[row] as number) * (1 - share) + (after.cells[row] as number) * share) / 255);
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  pen.fillStyle = `${colour(look)}b0`;
  pen.fill();
}
