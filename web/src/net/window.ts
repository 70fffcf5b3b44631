/** Enough for every move of a mouse over a round trip of 120 ms. */
const WIDEST = 16;
/** How long answers may queue on the way, in milliseconds. */
const QUEUE = 150;
/** The estimates until a draft has been measured: the bytes of six runs of 1,000 steps, and a distant server. */
const USUAL_DRAFT = 25000;
const USUAL_TRIP = 100;
/** Below this many bytes a millisecond, usual drafts come at less than 25 a second. */
const SLOW_RATE = 600;
/** A slow link gets rough drafts, which are about this many times smaller. */
const ROUGH_SAVING = 5;

/**
 * Limits the requests in flight. A distant server needs many to update every frame, and a slow link needs
 * one to build no queue. So the limit is what the link has shown it can deliver in a round trip and a little more.
 */
export class RequestWindow {
  /** The link has been too slow for a usual draft. */
  slow = false;
  /** Measured on drafts only, since a whole scene takes longer to transfer. */
  private shortestTrip: number | undefined;
  private bytesPerMillisecond = 0;
  private draftBytes = USUAL_DRAFT;
  private delivered = 0;
  private readonly flying = new Map<number, { sentAt: number; delivered: number; draft: boolean; slow: boolean }>();

  get open(): boolean {
    const size = (this.bytesPerMillisecond * ((this.shortestTrip ?? USUAL_TRIP) + QUEUE)) / this.draftBytes;
    return this.empty || this.flying.size + 1 <= Math.min(WIDEST, size);
  }

  get empty(): boolean {
    return this.flying.size === 0;
  }

  /** How long the oldest request has waited, in milliseconds. */
  waited(now: number): number {
    const [oldest] = this.flying.values();
    return now - (oldest?.sentAt ?? now);
  }

  sent(id: number, now: number, draft: boolean): void {
    this.flying.set(id, { sentAt: now, delivered: this.delivered, draft, slow: this.slow });
  }

  /**
   * An answer also settles every earlier request, since the server skips to the newest.
   * The request and its answer may each have waited for one of the page's frames, which is no fault of the link.
   */
  answered(id: number, now: number, bytes: number, frameTime = 0): void {
    const request = this.flying.get(id);
    for (const earlier of this.flying.keys()) if (earlier <= id) this.flying.delete(earlier);
    if (!request) return;
    const trip = Math.max(1, now - request.sentAt);
    this.delivered += bytes;
    const rate = (this.delivered - request.delivered) / trip;
    if (request.draft) this.shortestTrip = Math.min(this.shortestTrip ?? trip, trip);
    // Only an answer that had to queue shows the most that the link can do.
    const queued = trip > (this.shortestTrip ?? trip) + QUEUE;
    this.bytesPerMillisecond = queued ? rate : Math.max(this.bytesPerMillisecond, rate);
    const late = trip - 2 * frameTime > (request.draft ? 1 : 4) * USUAL_TRIP && bytes > USUAL_DRAFT / 3;
    if (this.bytesPerMillisecond > 2 * SLOW_RATE) this.slow = false;
    else if (late && this.bytesPerMillisecond < SLOW_RATE) this.slow = true;
    // A move that changes nothing has a tiny answer, which says little about the next. Nor does a fine draft about a rough one.
    this.draftBytes =
      request.draft && request.slow === this.slow
        ? Math.max(bytes, 0.8 * this.draftBytes)
        : USUAL_DRAFT / (this.slow ? ROUGH_SAVING : 1);
  }
}
