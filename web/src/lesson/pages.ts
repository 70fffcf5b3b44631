// A lesson's pages. The link's slide key says which page is shown; everything here only edits the link.
import { showFields } from "../controls/fields";
import { globalKeys, keys } from "../controls/keys";
import { isAboutTab, revealTab, showTabs } from "../controls/tabs";
import { addressOf, navigate, readFragment } from "../core/address";
import { boot, embedded } from "../core/boot";
import { find, findAll, onAction, setText, show } from "../core/dom";
import { Link } from "../core/link";
import { type Edit, store } from "../core/store";
import { fitFormulas, typesetFormulas } from "./formulas";

export const lesson: HTMLElement = find("#lesson");
export const pane: HTMLElement = find("#slides");
export const slides = (): HTMLElement[] => findAll("section", pane);
const previous = find<HTMLButtonElement>('[data-action="lesson_previous"]');
const next = find('[data-action="lesson_next"]');
const after = find<HTMLAnchorElement>("#after-lesson");
const before = document.querySelector<HTMLAnchorElement>("#before-lesson");
const controlsButton = find('[data-action="lesson_controls"]');
export const id: string = store.link.get("lesson");
/** The browser holds the lesson, in its link or as a draft. */
export const isSent: boolean = "sent" in lesson.dataset;
export const isDraft: boolean = lesson.querySelector("#writing") !== null;
/** An embedding page chose its panels for the whole lesson. */
const hostControls = embedded && store.link.get("controls") !== boot.defaults.controls && store.link.get("controls");
let shown = -1;
let openSlide: HTMLElement | undefined;
const listeners: ((slide: HTMLElement | undefined) => void)[] = [];

/** Hears each page as it opens, and nothing once the link has left the lesson. */
export function onPage(listener: (slide: HTMLElement | undefined) => void): void {
  listeners.push(listener);
}

/** Returns the link of one of the lesson's scenes, and puts its table in the store. */
export async function linkAt(address: string): Promise<Link> {
  const { search, hash } = new URL(address || "?", location.href);
  const link = new Link(search).set("lang", store.link.get("lang"));
  if (hostControls) link.set("controls", hostControls);
  if (hash) await readFragment(link, hash);
  return link;
}

async function showScene(address: string, how: Edit = {}): Promise<void> {
  navigate(await linkAt(address), how);
}

export async function turnTo(index: number, how: Edit = {}): Promise<void> {
  const address = slides()[index]?.dataset.scene;
  // A page whose scene has an error still has its text.
  if (address?.startsWith("?v=")) await showScene(address, how);
  else if (address) store.edit((link) => link.set("slide", index + 1), how);
}

/** A clicker has one button for going on, so it also scrolls, reveals answers and leads to the next lesson. */
function advance(): void {
  const answer = openSlide?.querySelector<HTMLElement>("details:not([open]) > summary");
  const unread = pane.scrollHeight - pane.clientHeight - pane.scrollTop;
  if (unread > Number.parseFloat(getComputedStyle(pane).paddingBottom) + 4) pane.scrollTop += 0.8 * pane.clientHeight;
  else if (answer) answer.click();
  else if (shown < slides().length - 1) void turnTo(shown + 1);
  else if (!isSent) after.click();
}

function back(): void {
  if (shown > 0) void turnTo(shown - 1);
  else before?.click();
}

/** On a small screen the text and the controls take turns beneath the plot. */
function showControls(wanted: boolean): void {
  controlsButton.setAttribute("aria-pressed", String(wanted));
  document.body.classList.toggle("adjusting", wanted);
  showTabs();
}

/** Scrolls to the open run or the chart, if the page's scene has set one up. */
function revealSubject(): void {
  const scene = new URLSearchParams(openSlide?.dataset.scene);
  if (scene.has("open"))
    document.querySelector('.run:has([aria-expanded="true"])')?.scrollIntoView({ block: "nearest" });
  else if (isAboutTab()) revealTab();
}

function showSlide(): void {
  // Opening a scene file leaves the lesson.
  const present = store.link.get("lesson") === id;
  if (lesson.hidden === present) show(lesson, present);
  const index = Math.min(Number(store.link.get("slide")), slides().length) - 1;
  const slide = present ? slides()[index] : undefined;
  if (slide === openSlide) return;
  openSlide = slide;
  if (slide) reveal(index);
  for (const listener of listeners) listener(slide);
}

function reveal(index: number): void {
  const focused = document.activeElement;
  for (const [i, slide] of slides().entries()) show(slide, i === index);
  previous.disabled = index === 0 && !before;
  show(next, index < slides().length - 1);
  show(after, index === slides().length - 1 && !isSent);
  // A preview that is only made afresh keeps its place.
  if (index === shown) return;
  shown = index;
  for (const answer of findAll<HTMLDetailsElement>("details", pane)) answer.open = false;
  setText(find("#slide-number"), String(index + 1));
  showControls(false);
  pane.scrollTop = 0;
  if (focused?.matches("#lesson :is(:disabled, [hidden], [hidden] *)")) pane.focus();
  void fitFormulas(pane);
}

function startLinks(): void {
  pane.addEventListener("click", (event) => {
    const target = event.target as Element;
    const variant = target.closest<HTMLAnchorElement>("a.variant");
    if (variant && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      void showScene(variant.href);
    }
    // An answer shows the first scene that it links to.
    const answer = target.closest("details:not([open]) > summary")?.parentElement;
    if (!answer) return;
    showControls(false);
    answer.querySelector<HTMLElement>("a.variant")?.click();
    requestAnimationFrame(() => answer.scrollIntoView({ block: "nearest" }));
  });
  if (embedded && "leaves" in after.dataset) after.target = "_blank";
  else if (hostControls) after.search += `&controls=${hostControls}`;
  if (before && hostControls) before.search += `&controls=${hostControls}`;
}

function startKeys(): void {
  for (const [key, turn] of Object.entries({ ArrowLeft: back, ArrowRight: advance })) {
    const stepPlayhead = keys[key];
    keys[key] = () => (lesson.hidden ? stepPlayhead?.() : turn());
  }
  // A clicker sends these, and must turn the page even while a slider that was just dragged has the focus.
  for (const [key, turn] of Object.entries({ PageUp: back, PageDown: advance })) {
    globalKeys[key] = () => {
      if (!lesson.hidden) turn();
      return !lesson.hidden;
    };
  }
}

/** Shows the pages that the pane now holds, and returns the formulas that could not be typeset. */
export async function showPages(): Promise<string[]> {
  document.getElementById("handout")?.remove(); // It is of the text as it was.
  setText(find("#slide-count"), String(slides().length));
  showSlide();
  showFields();
  const failed = await typesetFormulas(lesson).finally(() => pane.classList.add("typeset"));
  await fitFormulas(pane);
  return failed;
}

export function startPages(): void {
  onAction({
    lesson_previous: back,
    lesson_next: () => turnTo(shown + 1),
    lesson_restore: () => turnTo(shown),
    lesson_controls: () => {
      showControls(!document.body.classList.contains("adjusting"));
      revealSubject();
    },
    lesson_close: async () => {
      const link = store.link.copy().delete("lesson", "slide");
      location.assign(await addressOf(embedded ? link : link.delete("controls"), location.pathname));
    },
    settings: () => showControls(true),
  });
  store.on("link", showSlide);
  startLinks();
  startKeys();
}
