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
    const fresh = region.cloneNode() as HTMLElement;
    fresh.innerHTML = html;
    const kept = focused?.closest("[data-keep]") ?? focused;
    const twin = kept?.matches("input[id], textarea[id], [data-keep]") && fresh.querySelector(`#${kept.id}`);
    if (kept && twin && pathTo(kept, region) === pathTo(twin, fresh)) replaceAround(kept, twin, region);
    else region.replaceChildren(...fresh.childNodes);
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
    // Keyboard users keep their place, once the rows have opened again.
    if (focused && !focused.isConnected) queueMicrotask(() => refocus(region, focused.id));
  }
  return changed;
}

function pathTo(element: Element, root: Element): string {
  return element === root ? "" : `${pathTo(element.parentElement as Element, root)} ${element.tagName}`;
}

/** Replaces all of a region but one field and its ancestors, so that the field keeps its text, selection and drag. */
function replaceAround(kept: Element, twin: Element, region: Element): void {
  const [parent, freshParent] = [kept.parentElement as Element, twin.parentElement as Element];
  const siblings = [...freshParent.childNodes];
  for (const node of [...parent.childNodes]) if (node !== kept) node.remove();
  kept.before(...siblings.slice(0, siblings.indexOf(twin)));
  kept.after(...siblings.slice(siblings.indexOf(twin) + 1));
  for (const { name, value } of twin.attributes) kept.setAttribute(name, value);
  if (parent === region) return;
  for (const name of parent.getAttributeNames()) if (!freshParent.hasAttribute(name)) parent.removeAttribute(name);
  replaceAround(parent, freshParent, region);
}

function refocus(region: HTMLElement, id: string): void {
  const twin = id ? document.getElementById(id) : null;
  (twin ?? region.querySelector<HTMLElement>('[aria-expanded="true"]') ?? region.querySelector("button"))?.focus();
}
