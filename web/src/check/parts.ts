// The HTML of "Check mine", which the first screen does not carry, and the request that both its parts make.
import { boot, text } from "../core/boot";
import { find, make } from "../core/dom";
import type { Link } from "../core/link";
import type { server } from "../core/protocol";
import { post, Refused } from "../net/api";

let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  const response = await fetch(`/check.html?lang=${boot.language}`).catch(() => undefined);
  if (!response?.ok) {
    loading = undefined;
    throw new Refused({ field: "", message: text("no_answer") });
  }
  const { content } = make("template", { innerHTML: await response.text() });
  find("#step").before(find("#verdict", content));
  document.body.append(content);
}

export function loadParts(): Promise<void> {
  loading ??= load();
  return loading;
}

/** Returns the request that checks a path against one run of a scene. */
export function requestFor(scene: Link, run: number, path: string): Link {
  return scene
    .numeric()
    .set("focus", run + 1)
    .set("path", path);
}

export async function check(request: Link): Promise<server.CheckAnswer> {
  const [response] = await Promise.all([post("/api/check", request), loadParts()]);
  return response.json();
}

/** Returns the words of a refusal. Any other error is a fault, and is thrown again. */
export function reasonOf(error: unknown): string {
  if (error instanceof Refused) return error.message;
  throw error;
}
