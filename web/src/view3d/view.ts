// The 3D view: WebGL draws the surface, and a plain canvas over it draws the race.

import { drapeChecked } from "../check/drape";
import { checked } from "../check/shown";
import { Canvas } from "../core/canvas";
import { find, onAction, setAttribute, show } from "../core/dom";
import { coalesced } from "../core/frame";
import { dragRatio } from "../core/lag";
import { playhead } from "../core/playhead";
import { type Scene, store } from "../core/store";
import { isDark, weight } from "../core/theme";
import { toast } from "../core/toast";
import { plot } from "../plot/plot";
import { currentRegion, drawProjectedStart } from "../region/drawing";
import { RegionEditor } from "../region/editor";
import { drawAxes } from "./axes";
import { bestCamera, landmarksOf } from "./best-camera";
import { type Camera, readCamera } from "./camera";
import { type Grid, HeightField } from "./height-field";
import { followHeights, placeOf } from "./heights";
import { Orbit } from "./orbit";
import { Projection } from "./projection";
import { drawRace } from "./race";
import { viewOf } from "./region";
import { Renderer } from "./renderer";

const frame = find("#view3d-frame");
const view = find("#view3d");
const handle = find("#view3d-start");
const canvas = find<HTMLCanvasElement>("#view3d-surface");
const redraw = coalesced(draw);
const overlay = new Canvas(find("#drapes"), redraw);

let renderer = Renderer.open(canvas);
let surface: { grid: Grid; place: string } | undefined;
let refused = false;
let projection: Projection | undefined;
/** Counts the times that the view was reset or shown again, each of which starts it afresh. */
let resets = 0;

/** Returns a function that runs `make` only if its inputs have changed since the last call. */
function remembering<T>(): (inputs: unknown[], make: () => T) => T {
  let last: { inputs: unknown[]; value: T } | undefined;
  return (inputs, make) => {
    if (last?.inputs.length !== inputs.length || inputs.some((input, i) => input !== last?.inputs[i])) {
      last = { inputs, value: make() };
    }
    return last.value;
  };
}

const kept = {
  field: remembering<HeightField>(),
  camera: remembering<Camera>(),
  projection: remembering<Projection>(),
  renderer: remembering<void>(),
  race: remembering<void>(),
};

const regionEditor = new RegionEditor(view, () => (projection ? [viewOf(projection)] : []));

let wantHeights = follow();

function follow(): (scene: Scene) => void {
  return followHeights(
    (grid, place) => {
      [surface, refused] = [{ grid, place }, false];
      update();
    },
    (message) => {
      refused = true;
      toast(message);
      arrange();
    },
  );
}

/** Shows the block if it can be drawn, and else the flat plot. */
function arrange(): void {
  const wanted = store.link.get("view") === "3d";
  const possible = Boolean(renderer) && !refused && !areRunsHidden();
  if (frame.hidden && wanted && possible) resets++;
  show(frame, wanted && possible);
  if (frame.hidden) {
    projection = undefined;
    setAttribute(view, "aria-busy", "true");
  }
  show(find("#view3d-lack"), wanted && !renderer);
  if (find("#flat").hasAttribute("data-flat") === possible) {
    find("#flat").toggleAttribute("data-flat", !possible);
    plot.redraw();
  }
}

/** While a question hides the runs, the link lacks keys that shape the surface. */
function areRunsHidden(): boolean {
  return Boolean(store.scene?.hidden);
}

function update(): void {
  // Leaving the view forgets a failure, so that coming back asks again.
  if (refused && store.link.get("view") !== "3d") [refused, wantHeights] = [false, follow()];
  if (store.scene && store.link.get("view") === "3d" && renderer && !areRunsHidden()) wantHeights(store.scene);
  arrange();
  if (!frame.hidden) redraw();
}

function projectionFor(scene: Scene, grid: Grid, place: string): Projection {
  const { width, height } = overlay;
  const logarithmic = store.link.get("height") === "log";
  const field = kept.field([grid, logarithmic], () => new HeightField(grid, logarithmic));
  const landmarks = landmarksOf(field, store.start, scene.surface.minima);
  // The camera is chosen once for a place, so that it holds still while the start or a slider moves.
  const camera =
    readCamera(store.link) ??
    kept.camera([place, width > height, resets], () => bestCamera(field, landmarks, width, height));
  return kept.projection(
    [field, ...Object.values(camera), width, height, weight()],
    () => new Projection(field, camera, width, height, landmarks.goal),
  );
}

function draw(): void {
  const { scene } = store;
  // Until a new place's heights arrive the old picture stays: its paths would lie on the wrong surface.
  if (frame.hidden || !scene || surface?.place !== placeOf(scene.link) || !overlay.width || !overlay.height) return;
  const current = projectionFor(scene, surface.grid, surface.place);
  const look = [current, isDark(), devicePixelRatio, resets, JSON.stringify(currentRegion())];
  projection = current;
  const dragging = Boolean(store.lastEdit.dragging);
  kept.renderer([...look, renderer], () => renderer?.draw(current, dragging));
  if (renderer?.rough && !dragging) renderer.draw(current, false);
  const runs = store.plottedRuns.flatMap((run) => [run.path.version, run.look, run.label, plot.strength(run.index)]);
  kept.race(
    [...look, playhead.time, ...store.start, ...runs, String(scene.projectedStart), dragging, checked.answer],
    () => {
      const pen = overlay.begin(dragRatio());
      if (!pen) return;
      drawAxes(pen, current);
      if (currentRegion()) drawProjectedStart(pen, viewOf(current));
      regionEditor.draw(pen, viewOf(current));
      regionEditor.placeButtons();
      drawRace(pen, current);
      drapeChecked(pen, current);
      const [x, y] = current.pixel(current.field.spotOf(store.start));
      handle.style.translate = `${x}px ${y}px`;
    },
  );
  setAttribute(view, "aria-busy", "false");
}

canvas.addEventListener("webglcontextlost", (event) => {
  event.preventDefault(); // Asks the browser to restore it.
  renderer = undefined;
  update();
});
canvas.addEventListener("webglcontextrestored", () => {
  renderer = Renderer.open(canvas);
  update();
});
onAction({ reset_view: () => resets++ });
new Orbit(view, handle, () => projection);
store.on(["scene", "link", "theme"], update);
store.on("playhead", redraw);
update();
