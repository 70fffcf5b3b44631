import { boot, embedded, text } from "./boot";
import { debounced } from "./frame";
import { Link } from "./link";
import { playhead } from "./playhead";
import { type Edit, store } from "./store";
import { toast } from "./toast";

/** Browsers refuse more than about ten history writes a second. */
const WRITE_DELAY = 120;

let packer: typeof import("./table-text") | undefined;

async function tableText(): Promise<NonNullable<typeof packer>> {
  packer ??= await import("./table-text");
  return packer;
}

/** Returns the path, query and fragment of a link's page. A table travels compressed in the fragment. */
export async function addressOf(link: Link, path = "/"): Promise<string> {
  if (link.get("table")) await tableText();
  return addressAtOnce(link, path) ?? "";
}

/** As addressOf, for a caller that cannot wait. It gives nothing if the code that packs a table has yet to load. */
export function addressAtOnce(link: Link, path = "/"): string | undefined {
  const table = link.get("table") && store.tables.get(link.get("table"));
  if (table && !packer) return undefined;
  const parts = [table && `data=${packer?.pack(table)}`, link.get("lesson") && address.lesson].filter(Boolean);
  return `${path}?${link}${parts.length ? "#" : ""}${parts.join("&")}`;
}

/** Takes the table from an address's fragment, if the link needs one. */
export async function readFragment(link: Link, fragment = location.hash): Promise<void> {
  const packed = /^#data=([^&]+)/.exec(fragment)?.[1];
  if (!packed || !link.get("table") || store.tables.has(link.get("table"))) return;
  try {
    store.tables.set(link.get("table"), (await tableText()).unpack(packed));
  } catch {
    toast(text("table_cut"));
  }
}

/** Shows another scene altogether, as if its link had been opened. */
export function navigate(link: Link, how: Edit = {}): void {
  store.replace(link, how);
  playhead.follow(true);
}

export const address: {
  /** The address bar stays as it is: a follower's holds the room. */
  held: boolean;
  /** The address bar, which is on the projector too, leaves out the runs and all that tells of them. The history entry still has them. */
  hidesRuns: boolean;
  /** The part of the fragment that holds a lesson, or "". */
  lesson: string;
} = { held: Boolean(boot.room), hidesRuns: false, lesson: /\blesson=[\w-]+/.exec(location.hash)?.[0] ?? "" };

/** Keeps the current scene in the address bar, with one history entry for each gesture. */
export function keepAddress(): void {
  let pushDue = false;
  let online = true;
  const path = embedded ? "/embed" : "/";
  const shown = (link: Link): Link => (address.hidesRuns ? link.only("surface", "public", "embedding") : link);
  const isSettled = (link: Link): boolean => !address.held && (link === store.scene?.link || !online);
  const record = (link: Link, target: string): void => {
    const state = { ...history.state, link: String(link) };
    // A frame shares its host's history, so it adds no entries.
    if (pushDue && !embedded && state.link !== history.state?.link) history.pushState(state, "", target);
    else if (state.link !== history.state?.link || !location.href.endsWith(target))
      history.replaceState(state, "", target);
    pushDue = false;
  };
  const write = debounced(WRITE_DELAY, async () => {
    const { link } = store;
    if (store.lastEdit.dragging || !isSettled(link)) return;
    const target = await addressOf(shown(link), path);
    if (link === store.link) record(link, target);
  });
  store.on("gesture", (before) => {
    // The gesture before keeps an entry of its own, however soon this one follows.
    const target = (pushDue || !history.state?.link) && isSettled(before) && addressAtOnce(shown(before), path);
    if (target) record(before, target);
    pushDue = true;
  });
  // A socket may open only to be turned away, so it takes an answer to be online again.
  store.on("connection", (open) => {
    online &&= open;
    write();
  });
  store.on("scene", () => {
    online = true;
  });
  store.on("link", write);
  addEventListener("popstate", async ({ state }) => {
    if (address.held) return;
    if (typeof state?.link !== "string") return location.reload();
    const link = new Link(state.link);
    // The server renders a language and a lesson into the page.
    if (["lang", "lesson"].some((key) => link.get(key) !== store.link.get(key))) return location.reload();
    await readFragment(link);
    pushDue = false;
    store.replace(link, { quiet: true, revisiting: true });
    if (!link.get("step")) playhead.finish();
  });
}
