import { shareOf, valueAt } from "../../controls/scale";
import { Canvas } from "../../core/canvas";
import { find, setAttribute, setText, show } from "../../core/dom";
import { clamp } from "../../core/format";
import { coalesced } from "../../core/frame";
import type { Link, Point } from "../../core/link";
import type { sweep } from "../../core/protocol";
import { type Edit, store } from "../../core/store";
import { toast } from "../../core/toast";
import { showKey } from "./parameter-key";
import { areaWithin, drawMap, drawRun } from "./parameter-picture";
import { Reading } from "./reading";
import { MapStream, soloLink } from "./stream";

/** The axis that each arrow key moves along, and which way. */
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
};
/** Shares of an axis, for an arrow key alone and with Shift. */
const [SMALL_MOVE, LARGE_MOVE] = [0.02, 0.1];

const frame = find("#map");
const reading = find("#map-reading");

const axesAskedFor = (link: Link): string => `${link.get("mapx")},${link.get("mapy")}`;
const methodOf = (link: Link, run: number): string | undefined => link.runs[run]?.split(",")[0];

/** The hyperparameter map of the focused run, which the user can drag that run across. */
export class ParameterMap {
  private readonly redraw = coalesced(() => this.draw());
  private readonly canvas = new Canvas(find("canvas", frame), this.redraw);
  private readonly stream: MapStream<sweep.Pass> = new MapStream(
    "/api/map",
    () => this.received(),
    (link) => this.withoutMappedValues(link),
  );
  private readonly reading = new Reading(this.redraw);
  private open = false;
  private hovered: Point | undefined;
  private refusedAxes = "";

  constructor(private readonly changed: () => void) {
    store.on("theme", this.redraw);
    frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      frame.setPointerCapture(event.pointerId);
      this.point(event);
    });
    frame.addEventListener("pointermove", (event) => this.point(event));
    frame.addEventListener("lostpointercapture", () => store.settle());
    frame.addEventListener("pointerleave", () => {
      this.hovered = undefined;
      this.redraw();
    });
    frame.addEventListener("keydown", (event) => this.nudge(event));
    frame.addEventListener("blur", () => reading.removeAttribute("aria-live"));
  }

  get problem(): string {
    return this.stream.refusal?.message ?? "";
  }

  setOpen(open: boolean): void {
    if (!open && !this.open) return;
    this.open = open;
    show(find("#parameters"), open);
    if (open) {
      this.ask();
    } else {
      this.stream.stop();
      showKey(undefined);
    }
    this.redraw();
  }

  private ask(): void {
    const { scene, focused } = store;
    if (!scene || !focused) return;
    const link = soloLink(scene, focused.index).set("measure", store.link.get("measure"));
    for (const axis of axesAskedFor(store.link) === this.refusedAxes ? [] : ["mapx", "mapy"]) {
      const key = store.link.get(axis);
      // An axis that was chosen for another run gives way to this run's default.
      const anothers = !link.getRun(0, key) && scene.runs.some(({ index }) => scene.link.getRun(index, key));
      if (!anothers) link.set(axis, key);
    }
    this.stream.follow(link);
  }

  private withoutMappedValues(link: Link): string {
    const rest = link.copy();
    const { x, y } = this.stream.picture?.pass ?? {};
    for (const axis of [x, y]) if (axis) rest.setRun(0, axis.key, "");
    return String(rest);
  }

  private received(): void {
    const { picture, refusal } = this.stream;
    if (refusal && /^map[xy]$/.test(refusal.field)) {
      // The default axes bring the menus, with which the user can choose again.
      toast(refusal.message);
      this.refusedAxes = axesAskedFor(store.link);
      this.stream.stop();
      this.ask();
    }
    showKey(picture);
    this.redraw();
    this.changed();
  }

  /** The axes that the focused run can be moved along: none while the picture is still another method's. */
  private get axes(): sweep.Axis[] {
    const { picture } = this.stream;
    if (!picture || methodOf(picture.link, 0) !== methodOf(store.link, store.focused?.index ?? 0)) return [];
    return [picture.pass.x, picture.pass.y ?? []].flat();
  }

  /** The run's values are as last edited, ahead of the server. */
  private get values(): Point {
    const run = store.focused?.index ?? 0;
    const [x = 0, y = 0] = this.axes.map(({ key }) => {
      const wanted = Number.parseFloat(store.link.getRun(run, key));
      return Number.isFinite(wanted) ? wanted : Number(store.scene?.link.getRun(run, key));
    });
    return [x, y];
  }

  private draw(): void {
    const { picture, finished, refusal, stale } = this.stream;
    const pen = this.canvas.begin();
    const placed = picture && this.axes.length > 0;
    setAttribute(frame, "aria-busy", String(this.open && !finished && !refusal));
    show(frame, !refusal);
    setText(reading, placed ? this.reading.at(this.axes, this.hovered ?? this.values) : refusal ? "" : "…");
    frame.classList.toggle("stale", stale);
    if (!pen || !picture) return;
    const area = areaWithin(this.canvas.width, this.canvas.height);
    drawMap(pen, picture, area);
    if (placed) drawRun(pen, picture, area, this.values, store.focused?.look ?? 0);
  }

  private setValues(values: [sweep.Axis, number][], how: Edit): void {
    const run = store.focused?.index ?? 0;
    this.hovered = undefined;
    if (!values.length) return;
    store.edit((link) => {
      for (const [{ key }, value] of values) link.setRun(run, key, value);
    }, how);
  }

  private point(event: PointerEvent): void {
    const corner = frame.getBoundingClientRect();
    const { left, top, width, height } = areaWithin(this.canvas.width, this.canvas.height);
    const shares = [(event.clientX - corner.left - left) / width, 1 - (event.clientY - corner.top - top) / height];
    const values = this.axes.map((axis, i): [sweep.Axis, number] => [axis, valueAt(axis, shares[i] ?? 0)]);
    if (frame.hasPointerCapture(event.pointerId)) {
      this.setValues(values, { dragging: true });
      return;
    }
    const inside = shares.every((share) => share >= 0 && share <= 1);
    this.hovered = inside ? [values[0]?.[1] ?? 0, values[1]?.[1] ?? 0] : undefined;
    this.redraw();
  }

  private nudge(event: KeyboardEvent): void {
    const [along, direction] = ARROWS[event.key] ?? [];
    if (along === undefined || !direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // With one parameter, every arrow moves it, as on a slider.
    const i = Math.min(along, this.axes.length - 1);
    const axis = this.axes[i];
    if (!axis) return;
    const share = shareOf(axis, this.values[i] ?? 0) + direction * (event.shiftKey ? LARGE_MOVE : SMALL_MOVE);
    setAttribute(reading, "aria-live", "polite");
    this.setValues([[axis, valueAt(axis, clamp(share, 0, 1))]], { gesture: "map" });
  }
}
