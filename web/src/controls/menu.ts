// The More menu. Safari 16 has no popovers.
import { find, show } from "../core/dom";

export function startMenu(): void {
  const menu = document.querySelector<HTMLElement>("#more");
  if (!menu) return;
  const button = find('[data-action="more"]');
  const setOpen = (open: boolean): void => {
    if (!open && menu.contains(document.activeElement)) button.focus();
    show(menu, open);
    button.setAttribute("aria-expanded", String(open));
  };
  button.addEventListener("click", () => setOpen(Boolean(menu.hidden)));
  menu.addEventListener("click", () => setOpen(false));
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Element && !relatedTarget.closest('#more, [data-action="more"]')) show(menu, false);
    button.setAttribute("aria-expanded", String(!menu.hidden));
  });
  document.addEventListener(
    "pointerdown",
    ({ target }) => (target as Element).closest('#more, [data-action="more"]') || setOpen(false),
  );
  document.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
}
