import { boot } from "../core/boot";
import { fromBase64 } from "../core/bytes";
import { frameTime } from "../core/lag";
import { Link } from "../core/link";
import type { plan } from "../core/protocol";
import { type Refusal, store } from "../core/store";
import { type ContourMap, type Frame, Path, readContours, readJSON, splitFrames } from "./frames";
import { connect, drop, isOpen, send } from "./socket";
import { awaitAnswer, heardAnswer } from "./stale";
import { Unanswered } from "./unanswered";
import { RequestWindow } from "./window";

/** If a request gets no message within this many milliseconds, the connection is dropped. */
const SILENCE = 15000;

/** A scene on its way to the server. */
export interface Outgoing {
  type: string;
  link: Link;
  question?: object;
  page?: string | undefined;
}

/** What a room changes about the session. */
export const role: {
  /** The session waits for this, since a room may replace the first scene. */
  ready?: Promise<unknown>;
  /** The room sends the scenes, and the page asks for none. */
  following: boolean;
  /** Keys that keep this page's values, whatever a scene comes back with. */
  own: string[];
  /** Sends what must come first on each new connection. */
  greet?: (() => void) | undefined;
  /** Adds what a class needs to a scene. */
  annotate?: ((scene: Outgoing) => void) | undefined;
  /** Returns the Markdown of the open page, in a lesson that the browser holds. */
  page?: () => string;
} = { following: Boolean(boot.room), own: [] };

const parts = new Map<string, unknown>();
const unanswered = new Unanswered();
let requests = new RequestWindow();
let lastId = 0;
let lastMessage = { time: 0, bytes: 0 };
let unsent = false;
let tableSent = false;
let watchdog = 0;
/** The link last asked for, if that was in mid-drag. */
let drafted = "";
let inflate: ((bytes: Uint8Array) => Uint8Array) | undefined;

/** Asks for the current link as soon as the window has room. Only the newest link is ever sent. */
export function request(): void {
  unsent = true;
  pump();
}

function pump(withTable = false): void {
  if (!unsent || role.following || !isOpen() || !(requests.open || withTable)) return;
  const { dragging = false } = store.lastEdit;
  // Where a drag ended goes as a draft first, since on a slow link the exact paths take a while.
  const draft = dragging || (drafted !== "" && drafted !== String(store.link) && !withTable);
  drafted = dragging ? String(store.link) : "";
  unsent = draft && !dragging;
  // A table with no hash is new. One with a hash goes only if the server turns out to lack it.
  tableSent = withTable || !store.link.get("table");
  const data = tableSent ? store.table : undefined;
  const scene: Outgoing = { type: "scene", link: store.link };
  role.annotate?.(scene);
  send({
    ...scene,
    id: String(++lastId),
    link: String(scene.link),
    data,
    draft,
    slow: draft && requests.slow && Boolean(inflate),
  });
  requests.sent(lastId, performance.now(), draft);
  if (!watchdog) watchdog = window.setTimeout(watch, SILENCE);
}

/** The page asks for drafts that suit a slow link only once it has the code to inflate them. */
function prepareForSlowLink(): void {
  import("./inflate").then(
    (module) => {
      ({ inflate } = module);
    },
    () => {}, // Usual drafts do, if slowly.
  );
}

function watch(): void {
  const now = performance.now();
  watchdog = 0;
  if (role.following) requests = new RequestWindow(); // The room's scene has taken the place of any answer.
  if (Math.min(requests.waited(now), now - lastMessage.time) >= SILENCE) drop();
  else if (requests.waited(now) > 0) watchdog = window.setTimeout(watch, 1000);
}

function pathFor(key: string): Path {
  if (!parts.has(key)) parts.set(key, new Path());
  return parts.get(key) as Path;
}

/** Settles a request, and reports whether the answer is to the link as the user has left it. */
function isLatest(id: string): boolean {
  requests.answered(Number(id), lastMessage.time, lastMessage.bytes, frameTime());
  if (requests.slow && !inflate) prepareForSlowLink();
  return id === String(lastId) && !unsent;
}

function takeHeader(frame: Frame, opening: boolean): void {
  const header = readJSON<plan.Header>(frame);
  const link = new Link(header.link);
  const named = [
    header.surface,
    header.contours,
    header.curve,
    header.controls,
    header.table,
    ...header.runs.map((run) => run.path),
  ];
  for (const key of parts.keys()) if (!named.includes(key)) parts.delete(key);
  store.scene = {
    link,
    showcase: Boolean(header.showcase),
    tuned: header.tuned ?? "",
    surface: parts.get(header.surface) as plan.Surface,
    contours: parts.get(header.contours ?? "") as ContourMap | undefined,
    curve: parts.get(header.curve ?? "") as plan.Curve | undefined,
    hidden: Boolean(header.hidden),
    projectedStart: header.projectedStart,
    controls: (parts.get(header.controls ?? "") ?? {}) as Record<string, string>,
    runs: header.runs.map(({ path, rows = 1, random = false, ...rest }, index) => {
      return {
        ...rest,
        index,
        rows,
        random,
        hidden: link.getRun(index, "hide") === "1",
        path: pathFor(path ?? ""),
      };
    }),
  };
  // The one default that depends on the scene.
  boot.defaults.view = store.scene.surface.variable ? "curve" : "overlay";
  if (header.table) store.tables.set(link.get("table"), parts.get(header.table) as string);
  for (const key of role.own) link.set(key, store.link.get(key));
  if (isLatest(frame.key) || opening || role.following) {
    const unhashed = store.tables.get("");
    if (unhashed !== undefined && link.get("table")) store.tables.set(link.get("table"), unhashed);
    store.tables.delete("");
    unanswered.accepted(link);
    store.adopt(link);
  }
  heardAnswer(store.link !== link);
}

function takeRefusal(frame: Frame): void {
  const refusal = readJSON<Refusal>(frame);
  const latest = isLatest(frame.key);
  if (frame.key && !latest) return;
  if (latest && refusal.field === "table" && store.table && !tableSent) {
    unsent = true;
    pump(true);
    return;
  }
  if (refusal.busy) {
    setTimeout(latest ? request : begin, 500 + 1000 * Math.random());
  } else if (latest && store.scene) {
    const rest = unanswered.without(refusal);
    if (["data", "columns", "header"].includes(refusal.field) || !rest) store.tables.delete("");
    if (!rest) unanswered.accepted(store.scene.link);
    store.adopt(rest ?? store.scene.link);
    heardAnswer(Boolean(rest));
    if (rest) request();
  } else {
    heardAnswer(false);
  }
  store.emit("refusal", refusal);
}

function take(message: Uint8Array, opening = false): void {
  lastMessage = { time: performance.now(), bytes: message.length };
  const frames = splitFrames(message).flatMap((frame) =>
    frame.kind === "Z" && inflate ? splitFrames(inflate(frame.payload)) : frame,
  );
  for (const frame of frames) {
    // A room's update that asks to be acknowledged answers no request of this page.
    if (frame.key.startsWith("#")) {
      send({ type: "seen", id: frame.key });
      frame.key = "";
    }
    if (frame.kind === "H") takeHeader(frame, opening);
    else if (frame.kind === "E") takeRefusal(frame);
    else if (frame.kind === "N") store.emit("notice", readJSON(frame));
    else if (frame.kind === "R") store.emit("receipt", frame.key);
    else if (frame.kind === "J") parts.set(frame.key, readJSON(frame));
    else if (frame.kind === "C") parts.set(frame.key, readContours(frame));
    else if (frame.kind === "O") pathFor(frame.key).ending = readJSON(frame);
    else if (frame.kind === "T") pathFor(frame.key).chunks.push(frame);
    else pathFor(frame.key).read(frame);
  }
  if (frames.some((frame) => !"ENR".includes(frame.kind))) store.emit("scene");
  pump();
}

/** Playback is local: outside a class, a move of the playhead asks the server for nothing. */
function edited(): void {
  const { scene, link } = store;
  const rest = (of: Link): string => String(of.copy().delete("step", "play", "tuned"));
  const idle = !unsent && !drafted && !role.greet && requests.empty;
  const moved = ["step", "play"].some((key) => link.get(key) !== scene?.link.get(key));
  if (scene && idle && moved && rest(link) === rest(scene.link)) {
    scene.link = link.set("tuned", scene.link.get("tuned"));
    unanswered.accepted(link);
    return;
  }
  unanswered.add(link, Boolean(store.lastEdit.dragging));
  if (!role.following && String(link.numeric()) !== String(scene?.link.numeric())) awaitAnswer();
  request();
}

/** Tells the server this page's role and scene. */
export function begin(): void {
  role.greet?.();
  request();
}

export async function startSession(): Promise<void> {
  if (role.ready) await role.ready;
  if (boot.table) store.tables.set(store.link.get("table"), boot.table);
  if (boot.opening) {
    for (const [key, value] of Object.entries(boot.opening.documents)) parts.set(key, value);
    take(fromBase64(boot.opening.frames), true);
  }
  // This comes after a room's listeners, which may turn an edit into a private copy, or undo it.
  store.on("edit", edited);
  store.on("connection", (open) => {
    requests = new RequestWindow();
    if (!open) return;
    // The new session sends everything again, perhaps from another release. What is on screen stays until then.
    parts.clear();
    begin();
  });
  connect(take);
}
