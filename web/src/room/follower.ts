import { address } from "../core/address";
import { find, onAction, setText, show } from "../core/dom";
import type { Link, Point } from "../core/link";
import type { relay } from "../core/protocol";
import { type Scene, store } from "../core/store";
import { toast } from "../core/toast";
import { begin, role } from "../net/session";
import { send } from "../net/socket";
import { capture } from "../plot/gestures";
import { freeze, hideRuns, showStates } from "./bar";
import { closeCopy, copyLink, hasCopy, isCopyOpen, saveCopy } from "./copy";
import { showDots } from "./dots";
import { describeGuess, isAsked, ownGuess, startGuessing } from "./guess";
import { startHeartbeat } from "./heartbeat";
import { keepTabAside } from "./lecture";
import { showPage } from "./page";
import { poll } from "./poll";
import { answerTo, showQuestion, showScore } from "./question";

/** A presenter who is gone for less than this is only reloading, or is being looked for on another server. */
const GRACE_MILLISECONDS = 2000;

let notice: relay.Notice | undefined;
let absent = false;
let absence = 0;
let cutOff = false;
let left = false;
let guess: (point: Point) => void;
/** The tab and map that the presenter last showed, and the tab that the student has chosen since. */
const tabs: { scene?: Scene; shown?: string; chosen?: string | undefined } = {};

/** Asks the scene and not the room, so that the runs stay hidden until the paths have come. */
function areRunsHidden(): boolean {
  return Boolean(store.scene?.hidden);
}

function status(): string {
  if (notice?.ended) return "ended";
  if (!role.following) return "private";
  if (cutOff && store.scene) return "cut_off";
  if (absent) return store.scene ? "away" : "unknown";
  return store.scene ? "following" : "connecting";
}

/** What the student may do instead of following. */
function wayOut(): string {
  if (left || !role.following) return "";
  if (areRunsHidden() && status() !== "away") return "";
  if (hasCopy()) return "has_copy";
  return areRunsHidden() ? "stranded" : "";
}

function questionState(): string {
  if (!role.following || !store.scene) return "";
  if (poll.question.revealed) return "revealed";
  if (areRunsHidden()) return isAsked() ? "guessing" : "waiting";
  return "";
}

function showClass(): void {
  if (left) return;
  if (notice?.ended && store.visibleScene) leave();
  const { question, guesses } = poll;
  const state = questionState();
  const answer = state === "revealed" ? answerTo(question) : undefined;
  const locked = !left && (areRunsHidden() || !store.scene);
  showStates("joined", status(), wayOut(), state);
  showQuestion(question, guesses.length);
  showScore(answer, guesses);
  setText(find("#own-guess"), describeGuess(answer));
  showDots(
    state === "guessing" || state === "revealed" ? { run: question.run, guesses, own: ownGuess(), answer } : undefined,
  );
  hideRuns(locked);
  freeze(locked);
  capture.tap = locked ? guess : undefined;
}

function followAgain(): void {
  role.following = true;
  closeCopy();
  if (store.scene) store.adopt(store.scene.link);
  begin();
  showClass();
}

/** With no copy to go back to, the student gets the question's surface and its usual race. */
function openCopy(): void {
  role.following = false;
  store.adopt(copyLink() ?? store.link.copy().delete("title", "caption"));
  begin();
  showClass();
}

/** Leaves the student with the last scene, as on any other page. */
function leave(): void {
  left = true;
  Object.assign(role, { following: false, own: [], greet: undefined });
  address.held = false;
  show(find('.bar [data-action="present"]'), true);
  send({ type: "leave" });
  begin();
}

function edited(before: Link): void {
  if (left || !role.following) return;
  const shared = (link: Link): string => String(link.copy().delete("lang", "tab"));
  if (!store.visibleScene) {
    store.link = before;
  } else if (shared(store.link) !== shared(before) || store.link.get("tab") === before.get("tab")) {
    role.following = false;
    showClass();
  } else {
    tabs.chosen = store.link.get("tab");
  }
}

/** A student may look at another tab and still follow, until the presenter turns to a new one. */
function keepChosenTab(): void {
  const { scene } = store;
  if (!role.following || !scene || scene.hidden || scene === tabs.scene) return;
  const shown = `${scene.link.get("tab")} ${scene.link.get("map")}`;
  if (shown !== tabs.shown) tabs.chosen = undefined;
  Object.assign(tabs, { scene, shown });
  if (tabs.chosen) scene.link.set("tab", tabs.chosen);
}

function hear(news: relay.Notice): void {
  if (left) return;
  [notice, cutOff] = [news, false];
  // A room that has no scene yet, as after a restart, says nothing of the page.
  if (news.question) showPage(news.page ?? "");
  if (news.live) {
    clearTimeout(absence);
    [absence, absent] = [0, false];
  } else {
    absence ||= window.setTimeout(() => {
      absent = true;
      showClass();
    }, GRACE_MILLISECONDS);
  }
  showClass();
}

export function follow(room: string): void {
  keepTabAside();
  role.own = ["lang"];
  role.greet = () => send({ type: role.following ? "follow" : "listen", room });
  if (isCopyOpen()) [role.following, store.link] = [false, copyLink() ?? store.link];
  guess = startGuessing(showClass);
  startHeartbeat();
  show(find('.bar [data-action="present"]'), false);
  let before = store.link;
  store.on("edit", () => edited(before));
  store.on("link", () => {
    keepChosenTab();
    before = store.link;
    if (!left && !role.following && store.visibleScene && !store.lastEdit.dragging) saveCopy();
  });
  store.on("scene", () => (!left && areRunsHidden() && !role.following ? followAgain() : showClass()));
  store.on("connection", (open) => {
    cutOff ||= !open;
    showClass();
  });
  // A copy that has to wait is no reason to keep a message up, though the page has no picture yet.
  store.on("refusal", ({ field, message }) => field === "room" && toast(message));
  store.on("notice", hear);
  onAction({ follow: followAgain, own_copy: openCopy });
  showClass();
}
