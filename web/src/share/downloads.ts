// The Download part of the Share dialog.
import { text } from "../core/boot";
import { fromBase64 } from "../core/bytes";
import { find, make, show } from "../core/dom";
import type { Link } from "../core/link";
import { store } from "../core/store";
import { lines, post, Refused } from "../net/api";
import { chosen } from "./choice";
import { fileName, save } from "./save";
import { SCENE_EXTENSION, writeSceneFile } from "./scene-file";

const busy = find("#share-busy");
const progress = find<HTMLProgressElement>("progress", busy);
const saved = find("#share-saved");
const failure = find("#share-error");
let job: AbortController | undefined;

function figureLink(link: Link): Link {
  const size = ["#share-width", "#share-height"].map((box) => find<HTMLInputElement>(box).value.normalize("NFKC"));
  // All runs together are on a curve if there is one, unless the page shows its contours.
  const together = link.get("view") === "overlay" || store.scene?.surface.network ? link.get("view") : "";
  return link
    .copy()
    .set("view", chosen("share-view") === "side" ? "side" : together)
    .set("size", size.join("x"));
}

async function animation(link: Link, signal: AbortSignal): Promise<Blob> {
  type Line = { done: number; total: number } | { gif: string };
  for await (const line of lines<Line>(await post("/api/animation", link, signal))) {
    if ("gif" in line) return new Blob([fromBase64(line.gif)], { type: "image/gif" });
    progress.value = line.done / line.total;
  }
  throw new Error("The animation was cut short");
}

/** Draws the server's SVG here, where the text has all of the browser's fonts. */
async function drawFigure(link: Link, signal: AbortSignal): Promise<HTMLCanvasElement> {
  const svg = await (await post("/figure.svg", link, signal)).blob();
  const image = make("img", { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = make("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas;
}

async function png(link: Link, signal: AbortSignal): Promise<Blob> {
  const canvas =
    chosen("share-view") === "screen"
      ? await (await import("./snapshot")).snapshot()
      : await drawFigure(figureLink(link), signal);
  return new Promise((done, fail) => canvas.toBlob((blob) => (blob ? done(blob) : fail(new Error("No picture")))));
}

async function fetchFile(format: string, link: Link, signal: AbortSignal): Promise<Blob> {
  if (format === "scene") return new Blob([writeSceneFile({ link, table: store.tables.get(link.get("table")) })]);
  if (format === "gif") return animation(figureLink(link), signal);
  if (format === "png") return png(link, signal);
  // The mark tells a spreadsheet that labels such as "γ 0.9" are in UTF-8.
  if (format === "csv") return new Blob(["\uFEFF", await (await post("/api/run.csv", link, signal)).blob()]);
  return (await post("/figure.svg", figureLink(link), signal)).blob();
}

/** Stops the download that is being prepared, if any, and clears the news of the last. */
export function cancelDownload(): void {
  job?.abort();
  // The Cancel button is about to vanish, and the keyboard must not lose its place.
  if (busy.contains(document.activeElement)) find('.share-files [value="gif"]').focus();
  show(busy, false);
  saved.textContent = failure.textContent = "";
}

export async function download(format: string, link: Link): Promise<void> {
  cancelDownload();
  job = new AbortController();
  const { signal } = job;
  progress.removeAttribute("value");
  show(busy, true);
  const name = fileName(link.get("title") || link.get("surface"), format === "scene" ? SCENE_EXTENSION : format);
  const file = await fetchFile(format, link, signal).catch((error: unknown) =>
    error instanceof Refused ? error.message : text("no_answer"),
  );
  if (signal.aborted) return;
  cancelDownload();
  if (typeof file === "string") {
    failure.textContent = file;
  } else {
    save(file, name);
    saved.textContent = text("share.saved", { file: name });
  }
}
