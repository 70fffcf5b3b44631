// The words above the plot: the surface's formula, an invitation to drag, and the link's title and caption.
import { embedded } from "../core/boot";
import { find, setText, show } from "../core/dom";
import { keep, recall } from "../core/storage";
import { store } from "../core/store";

const invitation = find("#invitation");
const prose = new Map<string, string>();

export function showHeading(): void {
  const { link, scene } = store;
  setText(find("#surface-text"), scene?.surface.text ? `J = ${scene.surface.text}` : "");
  show(find("#surface-line"), !link.get("f"));
  show(find("#heading"), Boolean(link.get("title") || link.get("caption")));
  for (const key of ["title", "caption"]) {
    const content = link.get(key);
    if (prose.get(key) === content) continue;
    prose.set(key, content);
    setText(find(`#${key}`), content);
    if (content.includes("$"))
      void import("./prose").then(({ typesetProse }) => typesetProse(find(`#${key}`), content));
  }
}

export function startHeading(): void {
  show(invitation, !embedded && !recall("dragged", "localStorage"));
  store.on("edit", ({ dragging }) => {
    if (!dragging || invitation.hidden) return;
    show(invitation, false);
    keep("dragged", true, "localStorage");
  });
}
