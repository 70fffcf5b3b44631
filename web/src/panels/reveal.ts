import { find } from "../core/dom";

/** Reports whether the user has just chosen a tab, as against a link that names it. */
export function isChosenByHand(tab: string): boolean {
  return find(`[name="tab"][value="${tab}"]`).matches(":focus, :hover");
}

/** Scrolls the side column just enough to show the open tab, or as much of it as fits. */
export function revealTab(): void {
  find(".tabs").scrollIntoView({ block: "nearest" });
}
