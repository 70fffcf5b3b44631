import { boot } from "./boot";
import { clamp } from "./format";
import { flush } from "./frame";
import type { Link } from "./link";
import { type Edit, store } from "./store";
import { reducedMotion } from "./theme";

const SECONDS_PER_RACE = 8;
const SLOWEST_STEPS_PER_SECOND = 2;

/** Playback is local: it moves over the steps that have arrived, and asks the server for nothing. */
class Playhead {
  playing = false;
  /** In steps. Infinity stays at the end as the race grows and shrinks. */
  private position = Number.POSITIVE_INFINITY;
  private lastTime = 0;
  private frame = 0;
  /** The link's step and play as last seen, to tell a change made elsewhere from one made here. */
  private followed: string | undefined;

  /** The last step of the longest run. */
  get length(): number {
    return Math.max(0, ...store.shownRuns.map((run) => run.path.count - 1));
  }

  /** Between whole steps while playing, so that markers glide. */
  get time(): number {
    return Math.min(this.position, this.length);
  }

  get step(): number {
    return Math.floor(this.time);
  }

  toggle(): void {
    if (this.playing) this.seek(this.step);
    else this.play(this.step < this.length ? this.step : 0);
  }

  play(from: number): void {
    this.run(from);
    this.write("", { quiet: true });
  }

  /** Pauses at a step, and puts it in the link. */
  seek(step: number, how: Edit = { gesture: "playhead" }): void {
    const atEnd = step >= this.length;
    const position = atEnd ? Number(store.scene?.link.get("steps") || this.length) : Math.max(0, step);
    this.stop(atEnd ? Number.POSITIVE_INFINITY : position);
    this.write(position, how);
  }

  /** Shows the whole race, and leaves the link as it is. */
  finish(): void {
    this.stop(Number.POSITIVE_INFINITY);
  }

  /** Returns a copy of a link with the playhead in it even while it moves, for a class to follow. */
  marked(link: Link): Link {
    const last = clamp(Number(link.get("steps")) || boot.limits.steps, 0, boot.limits.steps);
    return link
      .copy()
      .set("step", Math.floor(Math.min(this.position, last)))
      .set("play", Number(this.playing));
  }

  /** Does as the link says, if that has changed or the link is another scene altogether. */
  follow(afresh = false): void {
    const [step, play] = [store.link.get("step"), store.link.get("play")];
    if (!afresh && this.followed === `${step} ${play}`) {
      // The link's step stood for the end. Now that the end has moved on, the playhead stays with the link.
      const settled = store.link === store.scene?.link && !store.lastEdit.dragging && play === "0";
      if (
        settled &&
        step &&
        this.position === Number.POSITIVE_INFINITY &&
        Number(step) < Number(store.link.get("steps"))
      ) {
        this.stop(Number(step));
      }
      return;
    }
    this.followed = `${step} ${play}`;
    if (step && play === "0") this.stop(Number(step));
    else if (reducedMotion.matches) this.finish();
    // A follower's own clock is smoother than the presenter's updates, so small differences stay.
    else if (afresh || !this.playing || Math.abs(Number(step) - this.position) > 1 + this.rate / 4)
      this.run(Number(step));
  }

  private write(step: number | "", how: Edit): void {
    if (this.followed === `${step} 0` && !store.lastEdit.dragging) return;
    this.followed = `${step} 0`;
    store.edit((link) => link.set("step", step).delete("play"), how);
  }

  private get rate(): number {
    return Math.max(SLOWEST_STEPS_PER_SECOND, this.length / SECONDS_PER_RACE) * Number(store.link.get("speed"));
  }

  private run(from: number): void {
    cancelAnimationFrame(this.frame);
    [this.position, this.playing, this.lastTime] = [from, true, performance.now()];
    this.frame = requestAnimationFrame(this.advance);
    store.emit("playhead");
  }

  private stop(at: number): void {
    cancelAnimationFrame(this.frame);
    [this.position, this.playing] = [at, false];
    store.emit("playhead");
  }

  private readonly advance = (now: number): void => {
    const position = this.position + (this.rate * clamp(now - this.lastTime, 0, 250)) / 1000;
    const whole = store.scene && store.shownRuns.every((run) => run.path.ending);
    this.lastTime = now;
    if (whole && position >= this.length) {
      this.finish();
    } else {
      if (position <= this.length) this.position = position;
      this.frame = requestAnimationFrame(this.advance);
      store.emit("playhead");
    }
    flush();
  };
}

export const playhead: Playhead = new Playhead();
