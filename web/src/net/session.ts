import { boot } from "../core/boot";
import { fromBase64 } from "../core/bytes";
import { Link } from "../core/link";
import { type Land, type Refusal, store } from "../core/store";
import { type ContourMap, type Frame, Path, readContours, readJSON, splitFrames } from "./frames";
import { connect, drop, isOpen, send } from "./socket";
import { RequestWindow } from "./window";

interface Header {
  link: string;
  showcase?: boolean;
  land: string;
  contours: string;
  controls?: string;
  table?: string;
  runs: { path?: string; label: string; look: number; rows?: number; random?: boolean }[];
}

/** With no word from the server for this long after asking, the connection is taken for dead. */
const SILENCE = 15000;

/** What a room changes about the session. */
export const role: {
  /** The room sends the scenes, until the user edits one. */
  following: boolean;
  /** Sends what must come first on each new connection. */
  greet?: () => void;
  /** Goes with each scene while presenting. */
  question?: object;
} = { following: Boolean(boot.room) };

const parts = new Map<string, unknown>();
let requests = new RequestWindow();
let lastId = 0;
let lastHeard = 0;
let unsent = false;
let tableSent = false;
let watchdog = 0;

/** Asks for the current link as soon as the window has room. Only the newest link is ever sent. */
export function request(): void {
  unsent = true;
  pump();
}

function pump(withTable = false): void {
  if (!unsent || role.following || !isOpen() || !(requests.open || withTable)) return;
  unsent = false;
  // A table with no hash is new. One with a hash goes only if the server turns out to lack it.
  tableSent = withTable || !store.link.get("table");
  const data = tableSent ? store.table : undefined;
  const draft = Boolean(store.lastEdit.dragging);
  send({ type: "scene", id: String(++lastId), link: String(store.link), data, draft, question: role.question });
  requests.sent(lastId, performance.now());
  if (!watchdog) watchdog = window.setTimeout(watch, SILENCE);
}

function watch(): void {
  const now = performance.now();
  watchdog = 0;
  if (Math.min(requests.waited(now), now - lastHeard) >= SILENCE) drop();
  else if (requests.waited(now) > 0) watchdog = window.setTimeout(watch, 1000);
}

function pathFor(key: string): Path {
  if (!parts.has(key)) parts.set(key, new Path());
  return parts.get(key) as Path;
}

/** Settles a request, and reports whether the answer is to the link as the user has left it. */
function isLatest(id: string): boolean {
  requests.answered(Number(id), performance.now());
  return id === String(lastId) && !unsent;
}

function takeHeader(frame: Frame, opening: boolean): void {
  const header = readJSON<Header>(frame);
  const link = new Link(header.link);
  const named = [header.land, header.contours, header.controls, header.table, ...header.runs.map((run) => run.path)];
  for (const key of parts.keys()) if (!named.includes(key)) parts.delete(key);
  store.scene = {
    link,
    showcase: Boolean(header.showcase),
    land: parts.get(header.land) as Land,
    contours: parts.get(header.contours) as ContourMap,
    controls: parts.get(header.controls ?? "") as Record<string, string> | undefined,
    runs: header.runs.map(({ path, label, look, rows = 1, random = false }, index) => {
      return {
        index,
        label,
        look,
        rows,
        random,
        hidden: link.getRun(index, "hide") === "1",
        path: pathFor(path ?? ""),
      };
    }),
  };
  if (header.table) store.tables.set(link.get("table"), parts.get(header.table) as string);
  if (frame.key.startsWith("#")) send({ type: "seen", id: frame.key });
  if (role.following) {
    // Each follower keeps their own language and tab.
    for (const key of ["lang", "tab"]) link.set(key, store.link.get(key));
    store.adopt(link);
  } else if (isLatest(frame.key) || opening) {
    const unhashed = store.tables.get("");
    if (unhashed !== undefined && link.get("table")) store.tables.set(link.get("table"), unhashed);
    store.tables.delete("");
    store.adopt(link);
  }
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
    setTimeout(() => (role.following ? role.greet?.() : request()), 500 + 1000 * Math.random());
  } else if (latest && store.scene) {
    store.tables.delete("");
    store.adopt(store.scene.link);
  }
  store.emit("refusal", refusal);
}

function take(message: Uint8Array, opening = false): void {
  lastHeard = performance.now();
  const frames = splitFrames(message);
  for (const frame of frames) {
    if (frame.kind === "H") takeHeader(frame, opening);
    else if (frame.kind === "E") takeRefusal(frame);
    else if (frame.kind === "N") store.emit("notice", readJSON(frame));
    else if (frame.kind === "J") parts.set(frame.key, readJSON(frame));
    else if (frame.kind === "C") parts.set(frame.key, readContours(frame));
    else if (frame.kind === "O") pathFor(frame.key).ending = readJSON(frame);
    else pathFor(frame.key).read(frame);
  }
  if (frames.some((frame) => !"EN".includes(frame.kind))) store.emit("scene");
  pump();
}

export function startSession(): void {
  if (boot.table) store.tables.set(store.link.get("table"), boot.table);
  if (boot.opening) take(fromBase64(boot.opening), true);
  store.on("edit", () => {
    role.following = false;
    request();
  });
  store.on("connection", (open) => {
    requests = new RequestWindow();
    if (!open) return;
    // The new session sends everything again, perhaps from another release. What is on screen stays until then.
    parts.clear();
    role.greet?.();
    request();
  });
  connect(take);
}
