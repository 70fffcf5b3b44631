// Draws a part of the page into a canvas. The libraries for this copy styles inline, which the content
// policy forbids and MathML loses. So the page goes into an SVG whole, with its own style sheets.
import { findAll, make } from "../core/dom";

function dataURL(blob: Blob): Promise<string> {
  return new Promise((done, fail) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(String(reader.result)), onerror: fail });
    reader.readAsDataURL(blob);
  });
}

/** Returns the page's CSS with its fonts inside, since a picture may load nothing. */
async function styles(): Promise<string> {
  const sheets = [...document.styleSheets].map(async (sheet) => {
    let css = [...sheet.cssRules].map((rule) => rule.cssText).join("");
    for (const [, font = ""] of css.matchAll(/url\("([^"]+\.woff2)"\)/g)) {
      const file = await fetch(new URL(font, sheet.href ?? ""));
      css = css.replace(font, await dataURL(await file.blob()));
    }
    return css;
  });
  return (await Promise.all(sheets)).join("");
}

/** Returns a picture of the window that has only one element, at its top left and without its canvases. */
async function markup(element: HTMLElement, without: string): Promise<HTMLImageElement> {
  const { width, height } = element.getBoundingClientRect();
  element.dataset.pictured = "";
  const body = document.body.cloneNode(true) as HTMLElement;
  delete element.dataset.pictured;
  const menus = findAll<HTMLSelectElement>("select");
  for (const [i, menu] of findAll<HTMLSelectElement>("select", body).entries())
    menu.options[menus[i]?.selectedIndex ?? 0]?.setAttribute("selected", "");
  for (const box of findAll<HTMLTextAreaElement>("textarea", body)) box.textContent = box.value;
  for (const unwanted of findAll("dialog, script, noscript", body)) unwanted.remove();
  const isolation = `:root { font-size: ${getComputedStyle(document.documentElement).fontSize} !important }
    :root, body, :has(canvas) { background: none !important } body, ${without} { visibility: hidden !important }
    * { animation: none !important; scrollbar-width: none } [data-pictured] { visibility: visible; position: fixed !important;
    inset: 0 auto auto 0 !important; margin: 0 !important; width: ${width}px !important; height: ${height}px !important }`;
  const create = (tag: string): SVGElement => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, frame] = [create("svg"), create("foreignObject")];
  for (const { name, value } of document.documentElement.attributes)
    if (name !== "style") svg.setAttribute(name, value);
  svg.style.cssText = document.documentElement.style.cssText;
  for (const box of [svg, frame]) {
    box.setAttribute("width", String(innerWidth));
    box.setAttribute("height", String(innerHeight));
  }
  svg.appendChild(frame).append(body);
  const serializer = new XMLSerializer();
  const css = serializer.serializeToString(new Text((await styles()) + isolation));
  const source = serializer.serializeToString(svg).replace(/<\/svg>$/, () => `<style>${css}</style></svg>`);
  // From a blob's address, the canvas could not be read back.
  const image = make("img", { src: await dataURL(new Blob([source], { type: "image/svg+xml" })) });
  await image.decode();
  return image;
}

/** Draws an element with its top left at the pen's origin, leaving out what matches a selector. */
export async function rasterize(pen: CanvasRenderingContext2D, element: HTMLElement, without: string): Promise<void> {
  const origin = element.getBoundingClientRect();
  for (const canvas of findAll<HTMLCanvasElement>("canvas", element)) {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    if (width * height * canvas.width > 0) pen.drawImage(canvas, x - origin.x, y - origin.y, width, height);
  }
  pen.drawImage(await markup(element, without), 0, 0);
}
