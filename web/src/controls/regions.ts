import { findAll } from "../core/dom";
import { store } from "../core/store";

const rendered = new WeakMap<Element, string>();

/** Puts in the controls that the server rendered for this scene, where they differ from those shown. Reports whether any did. */
export function showRegions(): boolean {
  let changed = false;
  for (const region of findAll("[data-region]")) {
    const html = store.scene?.controls[region.dataset.region ?? ""] ?? "";
    if (rendered.get(region) === html) continue;
    const focused = region.contains(document.activeElement) ? document.activeElement : null;
    changed = true;
    rendered.set(region, html);
    const unfolded = findAll("details[open]", region).map(({ id }) => id);
    region.innerHTML = html;
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
    // Keyboard users keep their place, once the rows have opened again.
    if (focused) queueMicrotask(() => refocus(region, focused.id));
  }
  return changed;
}

function refocus(region: HTMLElement, id: string): void {
  const twin = id ? document.getElementById(id) : null;
  (twin ?? region.querySelector<HTMLElement>('[aria-expanded="true"]') ?? region.querySelector("button"))?.focus();
}
