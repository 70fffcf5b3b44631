import type { ContourMap, Path } from "../net/frames";
import { boot } from "./boot";
import { type Box, Link, type Point } from "./link";
import type { inspect, plan, problem, relay } from "./protocol";

export interface Run {
  /** Its place in the link. */
  index: number;
  label: string;
  /** Its values in words, while a question hides its controls. */
  settings?: string;
  look: number;
  hidden: boolean;
  rows: number;
  epochs?: number;
  searches?: boolean;
  rule?: inspect.Reading;
  random: boolean;
  path: Path;
}

/** The last good picture. */
export interface Scene {
  link: Link;
  showcase: boolean;
  /** The link's `tuned` key, which a surface's own race leaves out of its link. */
  tuned: string;
  surface: plan.Surface;
  /** Where the runs begin, if the start is outside their region. */
  projectedStart: Point | undefined;
  /** A scene has either contours or, for a loss in one variable, a curve. */
  contours: ContourMap | undefined;
  curve: plan.Curve | undefined;
  /** A question hides the runs, so they have no paths and no controls. */
  hidden: boolean;
  /** The HTML of each block of controls. */
  controls: Record<string, string>;
  runs: Run[];
}

export type Refusal = problem.Report;

export interface Edit {
  /** More edits follow at once, so paths need only screen precision and history can wait. */
  dragging?: boolean;
  /** Edits with the same name, close together, share a history entry. */
  gesture?: string;
  /** The edit deserves no history entry. */
  quiet?: boolean;
  /** The edit is an undo or a redo. */
  undoing?: boolean;
  /** The edit is the browser's Back or Forward. */
  revisiting?: boolean;
  /** The runs that the edit is about, if not all. */
  runs?: number[] | undefined;
}

interface Events {
  /** The user changed the link. */
  edit: Edit;
  /** The user has begun something that deserves an entry in history. It comes with the link from before. */
  gesture: Link;
  /** The link changed, for any reason. */
  link: undefined;
  /** A scene, or more steps of one, arrived. */
  scene: undefined;
  /** The controls have been brought up to date with the link and the scene. */
  controls: undefined;
  refusal: Refusal;
  playhead: undefined;
  /** Colours or sizes changed. */
  theme: undefined;
  /** The socket opened or closed. */
  connection: boolean;
  notice: relay.Notice;
  /** The server has answered a ping, or taken the guess with this id. */
  receipt: string;
}

type Listener<K extends keyof Events> = (detail: Events[K]) => void;

/** Edits with one gesture's name share a history entry if they come within this many milliseconds. */
const GESTURE_GAP = 1200;

class Store {
  /** What the user has asked for. It runs ahead of the scene's link until the server has answered. */
  link: Link = new Link(boot.link);
  scene: Scene | undefined;
  /** The text of each table that this page has held, by hash. "" is one that the server has yet to hash. */
  readonly tables = new Map<string, string>();
  /** What the plot draws in place of the shown runs: on a network, one run's shadow. */
  plotted: Run[] | undefined;
  lastEdit: Edit = { quiet: true };
  private lastGesture = { name: "", time: 0 };
  private readonly listeners: { [K in keyof Events]?: Listener<K>[] } = {};

  on<K extends keyof Events>(topics: K | K[], listener: Listener<K>): void {
    for (const topic of [topics].flat() as K[]) {
      Object.assign(this.listeners, { [topic]: [...(this.listeners[topic] ?? []), listener] });
    }
  }

  emit<K extends keyof Events>(topic: K, detail?: Events[K]): void {
    for (const listener of this.listeners[topic] ?? []) {
      try {
        listener(detail as Events[K]);
      } catch (error) {
        reportError(error);
      }
    }
  }

  edit(change: (link: Link) => unknown, how: Edit = {}): void {
    const link = this.link.copy();
    if (this.scene?.tuned && String(link.runs) === String(this.scene.link.runs)) link.set("tuned", this.scene.tuned);
    change(link);
    this.replace(link, how);
  }

  replace(link: Link, how: Edit = {}): void {
    const [before, now] = [this.link, performance.now()];
    const named = how.gesture && how.gesture === this.lastGesture.name && now - this.lastGesture.time < GESTURE_GAP;
    const begins = !how.quiet && !named && !this.lastEdit.dragging;
    if (!how.quiet) this.lastGesture = { name: how.gesture ?? "", time: now };
    this.link = link;
    this.lastEdit = how;
    if (begins) this.emit("gesture", before);
    this.emit("edit", how);
    this.emit("link");
  }

  /** Ends a drag, so that exact paths and a history entry follow. */
  settle(): void {
    if (this.lastEdit.dragging) this.replace(this.link, { ...this.lastEdit, dragging: false });
  }

  /** Takes a link from the server, without asking for it again. */
  adopt(link: Link): void {
    this.link = link;
    this.emit("link");
  }

  /** The viewport and start show the latest edit, ahead of the server. */
  get box(): Box {
    return this.ahead("box", 4) as Box;
  }

  get start(): Point {
    return this.ahead("start", 2) as Point;
  }

  /** Which coordinate of the plane a loss in one variable depends on. */
  get axis(): 0 | 1 {
    return this.scene?.surface.variable === "y" ? 1 : 0;
  }

  /** The table that the link needs, if this page has it. */
  get table(): string | undefined {
    return this.tables.get(this.link.get("table"));
  }

  /** The scene, unless a question hides its runs. */
  get visibleScene(): Scene | undefined {
    return this.scene?.hidden ? undefined : this.scene;
  }

  get shownRuns(): Run[] {
    return this.scene?.runs.filter((run) => !run.hidden) ?? [];
  }

  get plottedRuns(): Run[] {
    return this.plotted ?? this.shownRuns;
  }

  /** Whether the scene's runs are the link's, place for place. For a while after one is added or removed they are not. */
  get aligned(): boolean {
    return String(this.link.methods) === String(this.scene?.link.methods) || this.link.runs.length === 0;
  }

  /** The run that the Step and Tune panels are about. */
  get focused(): Run | undefined {
    return this.scene?.runs[Number(this.link.get("focus")) - 1] ?? this.scene?.runs[0];
  }

  private ahead(key: string, count: number): number[] {
    const wanted = this.link.numbers(key);
    return wanted.length === count && wanted.every(Number.isFinite) ? wanted : (this.scene?.link.numbers(key) ?? []);
  }
}

export const store: Store = new Store();
