import { findAll } from "../core/dom";
import { store } from "../core/store";

const rendered = new WeakMap<Element, string>();

/** Puts in the controls that the server rendered for this scene, where they differ from those shown. Reports whether any did. */
export function showBlocks(): boolean {
  let changed = false;
  for (const block of findAll("[data-block]")) {
    const html = store.scene?.controls[block.dataset.block ?? ""] ?? "";
    if (rendered.get(block) === html) continue;
    const focused = block.contains(document.activeElement) ? document.activeElement : null;
    changed = true;
    rendered.set(block, html);
    const unfolded = findAll("details[open]", block).map(({ id }) => id);
    const fresh = block.cloneNode() as HTMLElement;
    fresh.innerHTML = html;
    const kept = focused?.closest("[data-keep]") ?? focused;
    const twin = kept?.matches("input[id], textarea[id], [data-keep]") && fresh.querySelector(`#${kept.id}`);
    if (kept && twin && pathTo(kept, block) === pathTo(twin, fresh)) replaceAround(kept, twin, block);
    else block.replaceChildren(...fresh.childNodes);
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
    // Keyboard users keep their place, once the rows have opened again.
    if (focused && !focused.isConnected) queueMicrotask(() => refocus(block, focused.id));
  }
  return changed;
}

function pathTo(element: Element, root: Element): string {
  return element === root ? "" : `${pathTo(element.parentElement as Element, root)} ${element.tagName}`;
}

/** Replaces all of a block but one field and its ancestors, so that the field keeps its text, selection and drag. */
function replaceAround(kept: Element, twin: Element, block: Element): void {
  const [parent, freshParent] = [kept.parentElement as Element, twin.parentElement as Element];
  const siblings = [...freshParent.childNodes];
  for (const node of [...parent.childNodes]) if (node !== kept) node.remove();
  kept.before(...siblings.slice(0, siblings.indexOf(twin)));
  kept.after(...siblings.slice(siblings.indexOf(twin) + 1));
  for (const { name, value } of twin.attributes) kept.setAttribute(name, value);
  if (parent === block) return;
  for (const name of parent.getAttributeNames()) if (!freshParent.hasAttribute(name)) parent.removeAttribute(name);
  replaceAround(parent, freshParent, block);
}

function refocus(block: HTMLElement, id: string): void {
  const twin = id ? document.getElementById(id) : null;
  (twin ?? block.querySelector<HTMLElement>('[aria-expanded="true"]') ?? block.querySelector("button"))?.focus();
}
