// Import this only from code that loads on demand: it brings Temml, its styles and a font.
import temml from "temml";
import { make } from "./dom";

const styles = make("link", { rel: "stylesheet", href: new URL("mathml.css", import.meta.url).href });
let loaded = false;

/** Roots and brackets take their shape from the font, so nothing is typeset until it is here, or has failed to come. */
export const ready: Promise<void> = new Promise((done) =>
  document.head.append(Object.assign(styles, { onload: done, onerror: done })),
)
  .then(() => document.fonts.load('1em "Downhill Math"').catch(() => {}))
  .then(() => {
    loaded = true;
  });

const shown = new WeakMap<HTMLElement, string>();

/** Replaces an element's content with mathematics. TeX that cannot be read is shown as it is. */
export function typeset(element: HTMLElement, tex: string, display = false): void {
  if (!loaded) {
    void ready.then(() => typeset(element, tex, display));
    return;
  }
  const wanted = `${display} ${tex}`;
  if (shown.get(element) === wanted) return;
  shown.set(element, wanted);
  try {
    if (tex) temml.render(tex, element, { displayMode: display, wrap: "tex", throwOnError: true });
    else element.replaceChildren();
  } catch {
    element.textContent = tex;
  }
}
