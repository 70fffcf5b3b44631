/** Enough for every move of a mouse over a round trip of 120 ms. */
const WIDEST = 16;
/** All that a slow link is asked for before its first answer says that it is slow. */
const FIRST = 4;
/** A round trip this much longer than the shortest seen means that answers are queueing on the way. */
const QUEUED_MILLISECONDS = 40;

/**
 * Limits the requests in flight. A distant server needs many to update every frame, and a slow
 * link needs one to build no queue, so the limit halves when round trips lengthen.
 */
export class RequestWindow {
  private size = FIRST;
  private shortestTrip = Number.POSITIVE_INFINITY;
  private readonly sentAt = new Map<number, number>();

  get open(): boolean {
    return this.sentAt.size < Math.floor(this.size);
  }

  get empty(): boolean {
    return this.sentAt.size === 0;
  }

  /** How long the oldest request has waited, in milliseconds. */
  waited(now: number): number {
    return now - Math.min(now, ...this.sentAt.values());
  }

  sent(id: number, now: number): void {
    this.sentAt.set(id, now);
  }

  /** An answer also settles every earlier request, since the server skips to the newest. */
  answered(id: number, now: number): void {
    const sentAt = this.sentAt.get(id);
    for (const earlier of this.sentAt.keys()) if (earlier <= id) this.sentAt.delete(earlier);
    if (sentAt === undefined) return;
    const trip = now - sentAt;
    this.shortestTrip = Math.min(this.shortestTrip, trip);
    if (trip > this.shortestTrip + QUEUED_MILLISECONDS) this.size = Math.max(1, this.size / 2);
    else this.size = Math.min(WIDEST, this.size + 1);
  }
}
