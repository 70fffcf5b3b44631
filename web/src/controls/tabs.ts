// The tabs, and which of the open tab and the plot has the stage.
import { boot } from "../core/boot";
import { find, findAll, onAction, setAttribute, show } from "../core/dom";
import { store } from "../core/store";

const [stage, tabs, plot, panels] = [find(".stage"), find(".tabs"), find("#plot"), find("#panels")];
const swapButton = find('[data-action="stage"]');
/** Here a lesson's text takes the place of the tabs. */
const crowded = matchMedia("(max-width: 699px), (max-width: 1140px) and (orientation: landscape)");
let opened = false;

/** Reports whether the link has set up a tab, and so is presumably about it. */
export function isAboutTab(): boolean {
  return ["tab", "chart", "axes", "per"].some((key) => store.link.get(key) !== boot.defaults[key]);
}

/** Basins are drawn on the plot, and a question needs it. */
function canStage(): boolean {
  const { link } = store;
  return Boolean(store.visibleScene) && !(link.get("tab") === "tune" && link.get("map") === "basins");
}

export function isStaged(): boolean {
  const choice = store.link.get("stage");
  const reading = crowded.matches && store.link.get("lesson") !== "" && !document.body.classList.contains("adjusting");
  return canStage() && (choice === "tab" || (choice === "auto" && reading && isAboutTab()));
}

/** Scrolls the side column just enough to show the open tab, or as much of it as fits. */
export function revealTab(): void {
  if (!isStaged()) tabs.scrollIntoView({ block: "nearest" });
}

/** Reports whether the user has just chosen a tab, as against a link that names it. */
export function isChosenByHand(tab: string): boolean {
  return find(`[name="tab"][value="${tab}"]`).matches(":focus, :hover");
}

export function showTabs(): void {
  const { link, scene } = store;
  const hasData = Boolean(scene?.surface.rows);
  show(find('.tabs [data-choice="data"]'), hasData || link.get("tab") === "data");
  const searches = Boolean(scene?.runs.some((run) => run.searches));
  const per = find<HTMLSelectElement>("#screen-per");
  show(per, hasData || searches || link.get("per") !== "step");
  for (const option of per.options) option.disabled = !hasData && ["gradient", "epoch"].includes(option.value);
  for (const panel of findAll("[data-tab]")) show(panel, panel.dataset.tab === link.get("tab"));
  setAttribute(document.body, "data-controls", link.get("controls"));
  const staged = isStaged();
  swapButton.toggleAttribute("disabled", !canStage());
  setAttribute(swapButton, "aria-pressed", String(staged));
  if (staged !== (panels.parentElement === stage)) {
    stage.insertBefore(staged ? panels : plot, find(".messages"));
    tabs.append(staged ? plot : panels);
  }
  if (scene && !scene.hidden && !opened) {
    opened = true;
    if (isAboutTab() && crowded.matches) revealOnceFilled();
  }
}

/** A tab's code and numbers come a moment after the page, and only then is there anything to scroll to. */
function revealOnceFilled(): void {
  const observer = new ResizeObserver(() => isStaged() || tabs.scrollIntoView({ block: "start" }));
  observer.observe(tabs);
  for (const type of ["pointerdown", "keydown", "wheel"])
    addEventListener(type, () => observer.disconnect(), { once: true });
  setTimeout(() => observer.disconnect(), 5000);
}

export function startTabs(): void {
  const swap = (): void => store.edit((link) => link.set("stage", !isStaged() ? "tab" : link.get("lesson") && "plot"));
  onAction({ stage: swap, unstage: swap });
  crowded.addEventListener("change", () => store.emit("link"));
}
