/** A text with its selection. */
export interface Snapshot {
  text: string;
  from: number;
  to: number;
}

const MOST_STEPS = 200;
/** Typing of one kind is one step until it pauses for this many milliseconds. */
const PAUSE = 1000;

/** Undo for a text box. A browser forgets its own when the box is moved or a script sets its text. */
export class TextHistory {
  private readonly done: Snapshot[] = [];
  private readonly undone: Snapshot[] = [];
  private last = { kind: "", time: 0 };

  /** Notes the state before a change. Changes with no kind are never joined. */
  record(before: Snapshot, kind = "", time = 0): void {
    const continues = kind !== "" && kind === this.last.kind && time - this.last.time < PAUSE;
    if (!continues && this.done.push(before) > MOST_STEPS) this.done.shift();
    this.undone.length = 0;
    this.last = { kind, time };
  }

  /** Makes the next change a step of its own. */
  end(): void {
    this.last.kind = "";
  }

  undo(now: Snapshot): Snapshot | undefined {
    return this.travel(this.done, this.undone, now);
  }

  redo(now: Snapshot): Snapshot | undefined {
    return this.travel(this.undone, this.done, now);
  }

  private travel(from: Snapshot[], to: Snapshot[], now: Snapshot): Snapshot | undefined {
    const target = from.pop();
    if (target) to.push(now);
    this.end();
    return target;
  }
}
