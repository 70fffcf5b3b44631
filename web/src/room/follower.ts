import { address } from "../core/address";
import { text } from "../core/boot";
import { find, onAction, setText, show } from "../core/dom";
import { brief } from "../core/format";
import type { Link, Point } from "../core/link";
import { store } from "../core/store";
import { begin, role } from "../net/session";
import { send } from "../net/socket";
import { capture } from "../plot/gestures";
import { freeze, showQuestion, showStates, veil } from "./bar";
import { showDots } from "./dots";
import { isAsked, ownGuess, startGuessing } from "./guess";
import { type Notice, onNotice } from "./notice";
import { poll } from "./poll";

/** A presenter who is gone for less than this is only reloading, or is being looked for on another server. */
const GRACE_MILLISECONDS = 2000;

let notice: Notice | undefined;
let absent = false;
let absence = 0;
let left = false;
let guess: (point: Point) => void;

/** The server's word, so that the veil is never lifted before the paths have come. */
function isVeiled(): boolean {
  return store.scene !== undefined && !store.scene.controls;
}

function status(): string {
  if (notice?.ended) return "ended";
  if (!role.following) return "private";
  if (absent) return store.scene ? "away" : "unknown";
  return store.scene ? "following" : "connecting";
}

function questionState(): string {
  if (!role.following || !store.scene) return "";
  if (poll.question.revealed) return "revealed";
  if (isVeiled()) return isAsked() ? "guessing" : "waiting";
  return "";
}

function showClass(): void {
  if (left) return;
  if (isVeiled() && !role.following) followAgain();
  if (notice?.ended && store.scene?.controls) leave();
  const [state, own] = [questionState(), ownGuess()];
  const locked = !left && (isVeiled() || !store.scene);
  showStates("joined", status(), state);
  showQuestion(poll.question.run, poll.guesses.length);
  setText(find("#own-guess"), own ? text("class.guess", { x: brief(own[0]), y: brief(own[1]) }) : "");
  showDots(
    state === "guessing" || state === "revealed" ? { run: poll.question.run, guesses: poll.guesses, own } : undefined,
  );
  veil(locked);
  freeze(locked);
  capture.tap = locked ? guess : undefined;
}

function followAgain(): void {
  role.following = true;
  if (store.scene) store.adopt(store.scene.link);
  begin();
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
  const shared = (link: Link): string => String(link.copy().delete(...role.own));
  if (!store.scene?.controls) {
    store.link = before;
  } else if (shared(store.link) !== shared(before) || store.link.get("tab") === before.get("tab")) {
    role.following = false;
    showClass();
  }
}

function hear(news: Notice): void {
  if (left) return;
  notice = news;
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
  role.own = ["lang", "tab"];
  role.greet = () => send({ type: role.following ? "follow" : "listen", room });
  guess = startGuessing(showClass);
  show(find('.bar [data-action="present"]'), false);
  let before = store.link;
  store.on("edit", () => edited(before));
  store.on("link", () => {
    before = store.link;
  });
  store.on("scene", showClass);
  onNotice(hear);
  onAction({
    follow: () => {
      followAgain();
      showClass();
    },
  });
  showClass();
}
