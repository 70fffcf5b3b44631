import { boot } from "../core/boot";
import { find, findAll, onAction, setAttribute, setText, show } from "../core/dom";
import { Link } from "../core/link";
import { playhead } from "../core/playhead";
import type { relay } from "../core/protocol";
import { publicAddress, qrPicture } from "../core/public-address";
import { keep, recall } from "../core/storage";
import { store } from "../core/store";
import { begin, type Outgoing, request, role } from "../net/session";
import { isOpen, send } from "../net/socket";
import { say, showStates } from "./bar";
import {
  claimLecture,
  currentLecture,
  forgetLecture,
  isPresentedHere,
  isWarm,
  keepTabAside,
  partOfTab,
  touchLecture,
} from "./lecture";
import {
  addQuestion,
  hasOpenQuestion,
  hidesRuns,
  phase,
  putDownPrediction,
  showPrediction,
  startPredicting,
  takeUpPrediction,
} from "./predict";

/** While the race plays, the class is told this often where it is: a late joiner is never further behind. */
const BEAT_MILLISECONDS = 500;
/** How often a page that nobody touches looks whether its lecture has lapsed. */
const LAPSE_CHECK_MILLISECONDS = 60_000;

/** Where the playhead was when the presenting tab left its page. */
interface Place {
  scene: string;
  step: string;
  play: string;
}

const invite = find<HTMLDialogElement>("#invite");
const plainTitle = document.title;
/** The room's key, while this page presents. */
let key: string | undefined;
/** The keys of rooms that were ended while the socket was down. */
const unannounced: string[] = [];
let notice: relay.Notice | undefined;
let listening = false;
let told = { step: 0, playing: false, at: 0 };

export function startPresenting(): void {
  presentHere();
  if (!invite.open) invite.showModal();
}

function presentHere(): void {
  if (key) return;
  takeOver();
  begin();
  setTimeout(request, 2 * BEAT_MILLISECONDS); // The page that presented before may have published a scene after this one.
}

export function resumePresenting(): void {
  // An address written during a question has no runs. Its history entry does.
  const addressHidesRuns = store.link.runs.length === 0 && typeof history.state?.link === "string";
  if (addressHidesRuns) store.link = new Link(history.state.link);
  listen();
  if (!mayTakeOver()) {
    keepTabAside();
  } else if (document.hidden && partOfThisTab() === "new") {
    // A tab opened in the background waits until it is looked at.
    document.addEventListener("visibilitychange", () => mayTakeOver() && presentHere(), { once: true });
  } else {
    returnToPlace();
    takeOver();
  }
  if (addressHidesRuns || hidesRuns()) delete boot.opening;
  showClass();
}

function partOfThisTab(): string | undefined {
  const lecture = currentLecture();
  return lecture && partOfTab(lecture);
}

/** A new tab presents unasked only in the thick of a lecture, and never in place of an open question. */
function mayTakeOver(): boolean {
  const lecture = currentLecture();
  if (!lecture) return false;
  const part = partOfTab(lecture);
  return part === "presents" || (part === "new" && isWarm(lecture) && !hasOpenQuestion());
}

function keepPlace(): void {
  const link = playhead.marked(store.link);
  keep("place", key && { scene: String(link.numeric()), step: link.get("step"), play: link.get("play") });
}

/** An address that is not paused at a step would play the race again from its start, on every screen. */
function returnToPlace(): void {
  const [place, { link }] = [recall<Place>("place"), store];
  const paused = link.get("step") !== "" && link.get("play") === "0";
  if (paused || place?.scene !== String(link.numeric())) return;
  store.link = link.copy().set("step", place.step).set("play", place.play);
}

function takeOver(): void {
  listen();
  key = claimLecture();
  [role.own, role.annotate, role.greet] = [["step", "play"], annotate, greet];
  takeUpPrediction();
}

function greet(): void {
  checkLecture();
  if (!isOpen()) return;
  for (const ended of unannounced.splice(0)) {
    send({ type: "present", key: ended });
    send({ type: "end" });
  }
  if (key) send({ type: "present", key });
}

function annotate(scene: Outgoing): void {
  addQuestion(scene);
  scene.page = role.page?.();
  scene.link = playhead.marked(scene.link);
  told = { step: Number(scene.link.get("step")), playing: playhead.playing, at: performance.now() };
}

/** Followers play by their own clocks, so only a start, stop or jump is news at once. */
function tellPlayhead(): void {
  if (!key) return;
  // Not the playhead's time, which stops at the end of the last scene's paths until the next scene's have come.
  const [step, { playing }] = [Number(playhead.marked(store.link).get("step")), playhead];
  const due = playing ? step < told.step || performance.now() - told.at > BEAT_MILLISECONDS : step !== told.step;
  if (due || playing !== told.playing) request();
}

function stop(): void {
  [key, notice] = [undefined, undefined];
  [role.own, role.annotate] = [[], undefined];
  send({ type: "leave" });
  keepTabAside();
  invite.close();
  putDownPrediction();
  request();
}

/** Stops if another page has taken over, or the lecture has ended or lapsed. */
function checkLecture(): void {
  const lecture = currentLecture();
  if (key && !(lecture && isPresentedHere(lecture))) stop();
  else if (!key) showClass();
}

function end(): void {
  const lecture = currentLecture();
  if (lecture) unannounced.push(lecture.key);
  forgetLecture();
  role.greet = greet;
  greet();
}

function showClass(): void {
  showPrediction(notice?.guessed ?? 0);
  const title = key ? say("title", { title: plainTitle }) : plainTitle;
  if (document.title !== title) document.title = title;
  document.body.classList.toggle("presenting", Boolean(key));
  if (key) showRoom();
  else if (currentLecture()) showStates("aside", hasOpenQuestion() ? "asked_elsewhere" : "");
  else showStates();
}

function showRoom(): void {
  showStates("presenting", phase());
  const code = notice?.code.replace(/^.../, "$& ") ?? "…";
  for (const place of findAll("[data-code]")) setText(place, code);
  for (const place of findAll("#room-count, #invite-count")) setText(place, String(notice?.followers ?? 0));
  setText(find("#join-address"), publicAddress("/join").replace(/^https?:\/\//, ""));
  // The QR code holds the id, which needs no look-up: a network that has guessed too many codes is refused them all.
  const picture = find("img", invite);
  if (notice) setAttribute(picture, "src", qrPicture(publicAddress(`/room/${notice.id}`)));
  show(picture, Boolean(notice));
}

function listen(): void {
  if (listening) return;
  listening = true;
  startPredicting(showClass);
  store.on("notice", (news) => {
    if (!key || news.ended) return;
    notice = news;
    showClass();
  });
  store.on("scene", () => key && showClass());
  // A seek edits the link just after it moves the playhead, and that edit tells the class.
  store.on("playhead", () => queueMicrotask(tellPlayhead));
  store.on("refusal", ({ field }) => {
    if (field !== "key" || !key) return;
    forgetLecture();
    stop();
  });
  addEventListener("storage", checkLecture);
  addEventListener("pagehide", keepPlace);
  setInterval(checkLecture, LAPSE_CHECK_MILLISECONDS);
  // Before the page acts on it, so that the first touch after a night's sleep reaches no class.
  const touched = (): void => {
    checkLecture();
    touchLecture();
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, touched, { capture: true });
  onAction({
    present_here: presentHere,
    leave_class: () => find<HTMLDialogElement>("#ending").showModal(),
    end_class: end,
  });
}
