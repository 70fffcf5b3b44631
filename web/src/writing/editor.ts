// Writing a lesson. The draft is its Markdown, and the lesson's pages below the box are the preview.
import { boot } from "../core/boot";
import { find, onAction, setText } from "../core/dom";
import { debounced } from "../core/frame";
import type { Link } from "../core/link";
import { keep, recall } from "../core/storage";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { isSameScene } from "../homework/lock";
import { openOptions } from "../lesson/options";
import { id, lesson, linkAt, onPage, slides, turnTo } from "../lesson/pages";
import { linesOf, opensOnPage, showRefusal, showSource, takeSourceFrom } from "../lesson/source";
import { say } from "../lesson/texts";
import { role } from "../net/session";
import { addPage, insert, movePage, removePage, updatePage } from "./commands";
import { showDrafts } from "./draft-list";
import { allDrafts, newDraftId, readDraft, writeDraft } from "./drafts";
import { showReview } from "./review";
import { box, caretLine, offsetOf, select } from "./text";

const PREVIEW_MILLISECONDS = 200;

const kept = find("#write-kept");
/** The text that the preview shows, and the scene that a page last put on the plot. */
let previewed: string | undefined;
let pageScene: Link | undefined;
let reading: Promise<unknown> = Promise.resolve();
let isKept = true;

const openPage = (): number => Math.max(0, Math.min(Number(store.link.get("slide")), slides().length) - 1);

const pageAtCaret = (): number =>
  Math.max(
    0,
    slides().findLastIndex((_, page) => linesOf(page)[0] <= caretLine()),
  );

async function sceneOfPage(page: number): Promise<Link | undefined> {
  const link = await linkAt(slides()[page]?.dataset.scene ?? "");
  return link.get("v") ? link : undefined;
}

/** Opens the page that the caret is in. Its scene comes too, unless the author has set up another on the plot. */
async function followCaret(): Promise<void> {
  if (previewed !== box.value) return;
  const page = pageAtCaret();
  const [scene, turned] = [await sceneOfPage(page), page !== openPage()];
  const untouched = pageScene !== undefined && isSameScene(pageScene, store.link);
  if (scene && untouched && (turned || !isSameScene(scene, store.link))) await turnTo(page, { quiet: true });
  else if (turned) store.edit((link) => link.set("slide", page + 1), { quiet: true });
  if (scene && (untouched || isSameScene(scene, store.link))) pageScene = scene;
}

/** Brings the preview up to the text, one request at a time. It reports whether it could. */
function preview(): Promise<boolean> {
  const done = reading.then(async () => {
    const source = box.value;
    if (source === previewed) return true;
    try {
      await showSource(source);
    } catch (error) {
      showRefusal(error, say("offline"));
      return false;
    }
    previewed = source;
    if (box === document.activeElement) await followCaret();
    return source === box.value;
  });
  reading = done.catch(reportError);
  return done;
}

const previewSoon = debounced(PREVIEW_MILLISECONDS, preview);

function showKept(): void {
  setText(kept, say(isKept ? "kept" : "not_kept"));
  kept.className = isKept ? "note" : "error";
}

/** Runs a command once the pages' lines are known. */
function command(act: (page: number) => unknown): () => Promise<void> {
  return async () => {
    if (!(await preview())) return toast(say("offline"));
    await act(openPage());
    await preview();
  };
}

function pageOpened(slide: HTMLElement | undefined): void {
  void showReview(slide);
  if (box === document.activeElement || previewed !== box.value) return;
  if (pageAtCaret() !== openPage()) select(offsetOf(linesOf(openPage())[0]));
  void sceneOfPage(openPage()).then((scene) => {
    pageScene = scene;
  });
}

function listen(): void {
  box.addEventListener("input", () => {
    isKept = writeDraft(id, box.value);
    showKept();
    previewSoon();
  });
  for (const type of ["click", "keyup"]) box.addEventListener(type, followCaret);
  // In a text these keys are no clicker's.
  addEventListener(
    "keydown",
    (event) => event.target === box && /^Page/.test(event.key) && event.stopPropagation(),
    true,
  );
  addEventListener("storage", ({ key }) => {
    const source = key === id ? readDraft(id)?.source : undefined;
    if (source === undefined) return;
    const caret = box.selectionStart;
    box.value = source;
    box.setSelectionRange(caret, caret);
    previewSoon();
  });
  addEventListener("beforeunload", (event) => isKept || event.preventDefault());
  store.on("connection", (open) => open && preview());
  onPage(pageOpened);
  find("#lesson-faults").addEventListener("click", ({ target }) => {
    const line = Number((target as Element).closest("button")?.value);
    if (!line) return;
    box.focus();
    select(offsetOf(line - 1), offsetOf(line));
  });
  // The buttons leave the caret, and a phone's keyboard, where they are.
  find(".writing-tools").addEventListener("mousedown", (event) => {
    if ((event.target as Element).closest("button")) event.preventDefault();
  });
  // The second half of a double click is no new command.
  find(".writing-tools").addEventListener("click", (event) => {
    const once = (event.target as Element).closest('[data-action="write_add"], [data-action="write_remove"]');
    if (once && event.detail > 1) event.stopPropagation();
  });
  const pieces = find<HTMLSelectElement>("#write-insert");
  pieces.addEventListener("change", () => {
    const piece = pieces.value;
    pieces.value = "";
    void command((page) => insert(piece, page))();
  });
  // A draft's address means nothing to anyone else, so Share gives the lesson's link.
  const share = (event: Event): void => {
    if (store.link.get("lesson") !== id) return;
    event.stopPropagation();
    showDrafts();
    void openOptions();
  };
  document.querySelector('[data-action="share"]')?.addEventListener("click", share);
  onAction({
    lesson_options: showDrafts,
    write_unfold: (button) => button.setAttribute("aria-expanded", String(lesson.classList.toggle("unfolded"))),
    write_add: command(addPage),
    write_update: command(updatePage),
    write_earlier: command((page) => movePage(page, -1)),
    write_later: command((page) => movePage(page, 1)),
    write_remove: command(removePage),
    write_undo: () => {
      box.focus();
      document.execCommand("undo");
    },
  });
}

async function start(): Promise<void> {
  const draft = readDraft(id);
  box.value = draft?.source ?? say("starter");
  box.readOnly = false;
  if (!draft && !opensOnPage && !recall(id)) toast(say("no_draft"));
  keep(id, true); // So that a reload of a draft with nothing typed yet is not taken for a stranger's.
  takeSourceFrom(() => box.value);
  showKept();
  listen();
  await preview();
  // On a slow connection the author may be typing already.
  if (box !== document.activeElement) select(offsetOf(linesOf(openPage())[0]));
  pageScene = await sceneOfPage(openPage());
  if (pageScene && opensOnPage) await turnTo(openPage(), { quiet: true });
  if (new URLSearchParams(boot.link).has("drafts")) find('[data-action="lesson_options"]').click();
}

export async function openDraft(): Promise<void> {
  await role.ready; // A page that presents must fold the text away before it is filled in.
  if (id !== "draft:new" && id !== "draft:last") return start();
  // The index links to these two, since it cannot know this browser's drafts.
  const last = id === "draft:last" ? allDrafts()[0]?.[0] : undefined;
  location.replace(`/?lesson=${last ?? newDraftId()}&lang=${boot.language}${last ? "&drafts=1" : ""}`);
  await new Promise(() => {}); // This page is going, and draws nothing meanwhile.
}
