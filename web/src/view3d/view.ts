// The 3D view: WebGL draws the land, and a plain canvas over it draws the race.
import { Sheet } from "../core/canvas";
import { find, onAction, setAttribute, show } from "../core/dom";
import { coalesced } from "../core/frame";
import { playhead } from "../core/playhead";
import { type Scene, store } from "../core/store";
import { isDark, weight } from "../core/theme";
import { toast } from "../core/toast";
import { plot } from "../plot/plot";
import { drawAxes } from "./axes";
import { type Camera, readCamera } from "./camera";
import { followHeights, placeOf } from "./heights";
import { Lens } from "./lens";
import { Orbit } from "./orbit";
import { drawRace } from "./race";
import { Relief } from "./relief";
import { type Grid, Terrain } from "./terrain";
import { bestCamera, landmarksOf } from "./vantage";

const frame = find("#solid-frame");
const view = find("#solid");
const handle = find("#solid-start");
const canvas = find<HTMLCanvasElement>("#relief");
const redraw = coalesced(draw);
const sheet = new Sheet(find("#drapes"), redraw);

let relief = Relief.open(canvas);
let land: { grid: Grid; place: string } | undefined;
let refused = false;
let lens: Lens | undefined;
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
  terrain: remembering<Terrain>(),
  camera: remembering<Camera>(),
  lens: remembering<Lens>(),
  relief: remembering<void>(),
  race: remembering<void>(),
};

let wantHeights = follow();

function follow(): (scene: Scene) => void {
  return followHeights(
    (grid, place) => {
      [land, refused] = [{ grid, place }, false];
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
  const possible = Boolean(relief) && !refused && !isVeiled();
  if (frame.hidden && wanted && possible) resets++;
  show(frame, wanted && possible);
  if (frame.hidden) {
    lens = undefined;
    setAttribute(view, "aria-busy", "true");
  }
  show(find("#solid-lack"), wanted && !relief);
  if (find("#flat").hasAttribute("data-flat") === possible) {
    find("#flat").toggleAttribute("data-flat", !possible);
    plot.redraw();
  }
}

/** While a question hides the runs, the link lacks keys that shape the surface. */
function isVeiled(): boolean {
  return store.scene !== undefined && !store.scene.controls;
}

function update(): void {
  // Leaving the view forgets a failure, so that coming back asks again.
  if (refused && store.link.get("view") !== "3d") [refused, wantHeights] = [false, follow()];
  if (store.scene && store.link.get("view") === "3d" && relief && !isVeiled()) wantHeights(store.scene);
  arrange();
  if (!frame.hidden) redraw();
}

function lensFor(scene: Scene, grid: Grid, place: string): Lens {
  const { width, height } = sheet;
  const logarithmic = store.link.get("height") === "log";
  const terrain = kept.terrain([grid, logarithmic], () => new Terrain(grid, logarithmic));
  const landmarks = landmarksOf(terrain, store.start, scene.land.minima);
  // The camera is chosen once for a place, so that it holds still while the start or a dial moves.
  const camera =
    readCamera(store.link) ??
    kept.camera([place, width > height, resets], () => bestCamera(terrain, landmarks, width, height));
  return kept.lens(
    [terrain, ...Object.values(camera), width, height, weight()],
    () => new Lens(terrain, camera, width, height, landmarks.goal),
  );
}

function draw(): void {
  const { scene } = store;
  // Until a new place's heights arrive the old picture stays: its paths would lie on the wrong land.
  if (frame.hidden || !scene || land?.place !== placeOf(scene.link) || !sheet.width || !sheet.height) return;
  const current = lensFor(scene, land.grid, land.place);
  const look = [current, isDark(), devicePixelRatio, resets];
  lens = current;
  const dragging = Boolean(store.lastEdit.dragging);
  kept.relief([...look, relief], () => relief?.draw(current, dragging));
  if (relief?.rough && !dragging) relief.draw(current, false);
  const runs = store.shownRuns.flatMap((run) => [run.path.version, run.look, run.label, plot.strength(run.index)]);
  kept.race([...look, playhead.time, ...store.start, ...runs], () => {
    const pen = sheet.begin();
    if (!pen) return;
    drawAxes(pen, current);
    drawRace(pen, current);
    const [x, y] = current.pixel(current.terrain.spotOf(store.start));
    handle.style.translate = `${x}px ${y}px`;
  });
  setAttribute(view, "aria-busy", "false");
}

canvas.addEventListener("webglcontextlost", (event) => {
  event.preventDefault(); // Asks the browser to restore it.
  relief = undefined;
  update();
});
canvas.addEventListener("webglcontextrestored", () => {
  relief = Relief.open(canvas);
  update();
});
onAction({ reset_view: () => resets++ });
new Orbit(view, handle, () => lens);
store.on(["scene", "link", "theme"], update);
store.on("playhead", redraw);
update();
