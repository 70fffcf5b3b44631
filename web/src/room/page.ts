// The page of a lesson that the presenter has open, as the class sees it.
import { find, make, show } from "../core/dom";
import { fitFormulas, typesetFormulas } from "../lesson/formulas";

let place: HTMLElement | undefined;
let shown = "";

/** Shows HTML that the server made from the page's Markdown, or nothing. */
export function showPage(html: string): void {
  if (html === shown) return;
  shown = html;
  place ??= make("div", { id: "class-page" });
  place.innerHTML = html;
  show(place, html !== "");
  find(".side").prepend(place);
  place.scrollIntoView({ block: "nearest" });
  typesetFormulas(place)
    .then(() => fitFormulas(find("#class-page")))
    .catch(() => {}); // The TeX stays as it was typed.
}
