import type { Link } from "../core/link";
import type { Refusal } from "../core/store";

const MOST_EDITS = 500;

/** The edits that the server has yet to accept, so that a refusal costs only the one at fault. */
export class Unanswered {
  /** The last link that was accepted, and then the link after each edit. */
  private links: Link[] = [];
  private dragging = false;

  accepted(link: Link): void {
    [this.links, this.dragging] = [[link], false];
  }

  add(link: Link, dragging: boolean): void {
    if (this.dragging || this.links.length > MOST_EDITS) this.links.pop();
    this.links.push(link);
    this.dragging = dragging;
  }

  /** Returns the newest link without the edit that was refused, unless that leaves nothing to ask for. */
  without({ field, run, key }: Refusal): Link | undefined {
    const { links } = this;
    const newest = links.at(-1);
    if (!newest || links.length < 3) return undefined;
    const bad = run && key ? `,${key}:${newest.getRun(run - 1, key)},` : String(newest.getAll(field));
    const has = (link: Link): boolean =>
      run && key ? `${link.runs},`.includes(bad) : String(link.getAll(field)) === bad;
    const before = links.findLastIndex((link) => !has(link));
    // If no one value is to blame, the last edit is.
    const at = before < 0 ? links.length - 1 : Math.min(before + 1, links.length - 1);
    const later = links.slice(at + 1).map((link) => link.copy().revert(links[at - 1] as Link, links[at] as Link));
    [this.links, this.dragging] = [[...links.slice(0, at), ...later], false];
    return this.links.at(-1);
  }
}
