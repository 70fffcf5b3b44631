import { text } from "../../core/boot";
import { fromBase64 } from "../../core/bytes";
import { debounced } from "../../core/frame";
import type { Link } from "../../core/link";
import type { sweep } from "../../core/protocol";
import { type Refusal, type Scene, store } from "../../core/store";
import { lines, post, Refused } from "../../net/api";

export type Pass = sweep.Pass | sweep.BasinPass;

/** A pass, with its cells unpacked and the link that it answers. */
export interface Picture<P extends Pass> {
  pass: P;
  cells: Uint8Array;
  link: Link;
}

interface Job {
  link: Link;
  draft: boolean;
  /** It has had its turn on screen, so a newer scene may take its place. */
  served: boolean;
  controller: AbortController;
}

/** Changes closer together than this many milliseconds are a drag, and get drafts. */
const CALM = 250;
const DRAFT_PASSES = 2;
/** A pause between drafts, which leaves the server and the page to the slider. */
const REST = 50;
/** A picture gives way to a coarser one only after this long, so that a quick map goes from fine to fine. */
const PATIENCE = 400;

/** Returns a link with only what decides one run's numbers, so that other runs' sliders do not change it. */
export function soloLink(scene: Scene, run: number): Link {
  const link = scene.link.numeric();
  link.runs = link.runs.slice(run, run + 1);
  return link.setRun(0, "hide", "");
}

/** Keeps a map in step with a link: coarse to fine when the link is at rest, and coarse while it moves. */
export class MapStream<P extends Pass> {
  picture: Picture<P> | undefined;
  refusal: Refusal | undefined;
  /** The picture is of an earlier link, and the next one is slow to come. */
  stale = false;
  private wanted: Link | undefined;
  private job: Job | undefined;
  private moved = false;
  private hurried = false;

  /** Links with the same gist have the same map. */
  constructor(
    private readonly path: string,
    private readonly changed: () => void,
    private readonly gist: (link: Link) => string = String,
  ) {
    store.on("connection", (open) => {
      if (!open || !this.refusal) return;
      this.job = undefined; // What failed while the server was away is worth asking again.
      this.catchUp();
    });
  }

  /** The picture is the wanted link's, at its finest. */
  get finished(): boolean {
    return Boolean(this.picture?.pass.final && this.isWanted(this.picture.link));
  }

  follow(link: Link): void {
    if (!this.isWanted(link)) {
      [this.hurried, this.moved] = [this.moved, true];
      this.calmDown();
    }
    this.wanted = link;
    this.catchUp();
  }

  /** Asks for nothing more, and forgets the picture. */
  stop(): void {
    this.job?.controller.abort();
    this.wanted = this.job = this.picture = this.refusal = undefined;
    this.moved = this.stale = false;
  }

  private isWanted(link: Link): boolean {
    return this.wanted !== undefined && this.gist(link) === this.gist(this.wanted);
  }

  private readonly calmDown = debounced(CALM, () => {
    this.hurried = this.moved = false;
    this.catchUp();
  });

  private catchUp(): void {
    const { job, wanted, hurried } = this;
    if (!wanted) return;
    if (job && (this.isWanted(job.link) ? hurried || !job.draft : hurried && job.draft && !job.served)) return;
    job?.controller.abort();
    this.job = { link: wanted, draft: hurried, served: false, controller: new AbortController() };
    void this.fetch(this.job);
  }

  private async fetch(job: Job): Promise<void> {
    const { link, controller } = job;
    let held: P | undefined;
    let patient = true;
    const release = (): void => {
      if (held) this.publish(job, { pass: held, cells: fromBase64(held.cells), link });
      held = undefined;
    };
    const timer = setTimeout(() => {
      patient = false;
      release();
      if (job !== this.job || !this.picture || this.isWanted(this.picture.link) || this.picture.link === link) return;
      this.stale = true;
      this.changed();
    }, PATIENCE);
    try {
      const asked = job.draft ? link.copy().set("passes", DRAFT_PASSES) : link;
      for await (held of lines<P>(await post(this.path, asked, controller.signal))) {
        if (!patient || held.size >= (this.picture?.pass.size ?? 0)) release();
      }
      release();
    } catch (error) {
      // Anything but a refusal is a stream that broke off.
      const refusal = error instanceof Refused ? error.refusal : { field: "", message: text("no_answer") };
      this.publish(job, undefined, refusal);
    }
    clearTimeout(timer);
  }

  private publish(job: Job, picture: Picture<P> | undefined, refusal?: Refusal): void {
    if (job !== this.job) return;
    [this.picture, this.refusal, this.stale] = [picture, refusal, false];
    this.changed();
    setTimeout(() => {
      job.served = true;
      this.catchUp();
    }, REST);
  }
}
