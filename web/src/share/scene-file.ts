// A scene file is JSON: {"downhill": 1, "link": "v=1&…", "table": "…"}, with a table only if the link names one.
// People keep these for years, so version 1 never changes. As a JSON string the table keeps the exact bytes that
// the link's hash is of, whatever an editor or a mail program does to the file's line ends.
import { text } from "../core/boot";
import { Link } from "../core/link";

const VERSION = 1;

export const SCENE_EXTENSION = "downhill.json";

export interface SceneFile {
  link: Link;
  table: string | undefined;
}

/** Its message is for the user. */
export class BadFile extends Error {}

export function writeSceneFile({ link, table }: SceneFile): string {
  return `${JSON.stringify({ downhill: VERSION, link: String(link.copy().deleteAll("embedding")), table }, null, 2)}\n`;
}

/** A damaged scene file is still one, and must not be taken for a table. */
export function isSceneFile(name: string, content: string): boolean {
  return name.toLowerCase().endsWith(SCENE_EXTENSION) || (/^\s*\{/.test(content) && content.includes('"downhill"'));
}

function parse(content: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(content) };
  } catch {
    throw new BadFile(text("file.cut"));
  }
}

/** Checks the file's form. Its link and table are for the server to judge. */
export function readSceneFile(content: string): SceneFile {
  const lacks = (key: string): BadFile => new BadFile(text("file.lacks", { key }));
  const { downhill: version, link: query, table } = parse(content);
  if (typeof version === "number" && version > VERSION) throw new BadFile(text("file.newer", { version }));
  if (version !== VERSION) throw lacks("downhill");
  // As in a typed link, a bare + is a plus sign.
  const link = new Link(typeof query === "string" ? query.replaceAll("+", "%2B") : "");
  if (!link.get("v")) throw lacks("link");
  if (!link.get("table") && table === undefined) return { link, table };
  if (!link.get("table") || typeof table !== "string" || !table.trim()) throw lacks("table");
  return { link, table };
}
