// Text that is drawn at every frame. Shaping and outlining it costs more than the paths do, so it is kept as pictures.
import { drawText, type Pen } from "./canvas";
import { make } from "./dom";
import { store } from "./store";
import { font, weight } from "./theme";

const MOST_STAMPS = 300;
const MARGIN = 3;

export interface TextSprite {
  /** Of the text alone, in CSS pixels. */
  width: number;
  /** Draws the text with its middle at y, and a share of its width to the left of x. */
  draw(pen: Pen, x: number, y: number, share?: number): void;
}

const sprites = new Map<string, TextSprite>();
store.on("theme", () => sprites.clear());

export function textSprite(content: string, fill: string, size: number, thickness = 400): TextSprite {
  const key = `${devicePixelRatio} ${fill} ${size} ${thickness} ${content}`;
  if (sprites.size > MOST_STAMPS) sprites.clear();
  const known = sprites.get(key) ?? cut(content, fill, size, thickness);
  sprites.set(key, known);
  return known;
}

function cut(content: string, fill: string, size: number, thickness: number): TextSprite {
  const ratio = devicePixelRatio;
  const picture = make("canvas");
  const own = picture.getContext("2d") as Pen;
  own.font = font(size, thickness);
  const { width } = own.measureText(content);
  picture.width = Math.ceil((width + 2 * MARGIN) * ratio);
  picture.height = Math.ceil((1.4 * size * weight() + 2 * MARGIN) * ratio);
  const [across, down] = [picture.width / ratio, picture.height / ratio];
  own.scale(ratio, ratio);
  own.font = font(size, thickness); // Resizing a canvas resets it.
  own.textBaseline = "middle";
  drawText(own, content, MARGIN, down / 2, fill);
  const snapped = (at: number): number => Math.round(at * ratio) / ratio;
  return {
    width,
    draw: (pen, x, y, share = 0.5) =>
      pen.drawImage(picture, snapped(x - share * width - MARGIN), snapped(y - down / 2), across, down),
  };
}
