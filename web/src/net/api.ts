import { boot, text } from "../core/boot";
import type { Link } from "../core/link";
import { type Refusal, store } from "../core/store";

/** A refusal from the API, or the lack of any answer. Its message is for the user. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

const BUSY_RETRIES = 5;

/** Posts a link to the API. It brings the table if that server lacks it. */
export async function post(path: string, link: Link, signal?: AbortSignal): Promise<Response> {
  const body = new URLSearchParams(String(link.copy().set("lang", boot.language)));
  const table = store.tables.get(link.get("table"));
  return send(path, body, signal).catch((error: unknown) => {
    if (!(error instanceof Refused && error.refusal.field === "table" && table && !body.has("data"))) throw error;
    body.set("data", table);
    return send(path, body, signal);
  });
}

/** Posts a form, and waits out a busy server. */
export async function send(path: string, body: BodyInit, signal?: AbortSignal): Promise<Response> {
  for (let retries = 0; ;) {
    const response = await fetch(path, { method: "POST", body, signal: signal ?? null }).catch((error: unknown) => {
      throw signal?.aborted ? error : new Refused({ field: "", message: text("no_answer") });
    });
    if (response.ok) return response;
    const refusal: Refusal = await response.json().then(
      (answer) => answer.error,
      () => ({ field: "", message: text("no_answer") }),
    );
    if (!refusal.busy || retries++ === BUSY_RETRIES) throw new Refused(refusal);
    await new Promise((wake) => setTimeout(wake, 400 * retries));
  }
}

/** Yields each line of a streamed answer as it arrives. */
export async function* lines<T>(response: Response): AsyncGenerator<T> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const whole = (rest + read.value).split("\n");
    rest = whole.pop() ?? "";
    for (const line of whole) yield JSON.parse(line);
  }
}

/**
 * Returns a function that keeps something in step with a link: one request at a time, then the newest link,
 * and nothing for a link that has not changed. So answers keep coming during a drag, with no queue.
 */
export function latest<T>(
  fetchFor: (link: Link) => Promise<T>,
  use: (answer: T, link: Link) => void,
  refuse: (message: string) => void,
): (link: Link) => void {
  let wanted: Link | undefined;
  let asked: string | undefined;
  let busy = false;
  async function catchUp(): Promise<void> {
    if (busy) return;
    busy = true;
    while (wanted && String(wanted) !== asked) {
      const link = wanted;
      asked = String(link);
      await fetchFor(link)
        .then((answer) => use(answer, link))
        .catch((error: unknown) => (error instanceof Refused ? refuse(error.message) : reportError(error)));
    }
    busy = false;
  }
  store.on("connection", (open) => {
    if (open) asked = undefined; // What failed while the server was away is worth asking again.
  });
  return (link) => {
    wanted = link;
    void catchUp();
  };
}
