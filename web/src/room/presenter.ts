import { boot, text } from "../core/boot";
import { find, findAll, onAction, setAttribute, setText, show } from "../core/dom";
import { keep, recall, token } from "../core/kept";
import { Link } from "../core/link";
import { outside, qrPicture } from "../core/outside";
import { playhead } from "../core/playhead";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { begin, type Outgoing, request, role } from "../net/session";
import { isOpen, send } from "../net/socket";
import { showStates } from "./bar";
import { type Notice, onNotice } from "./notice";
import { addQuestion, hidesRuns, phase, showPrediction, startPredicting, withdraw } from "./predict";

/** While the race plays, the class is told this often where it is: a late joiner is never further behind. */
const BEAT_MILLISECONDS = 500;

const invite = find<HTMLDialogElement>("#invite");
/** Whoever holds this steers the room. It goes to the tab's storage and over the socket, and nowhere else. */
let key: string | undefined;
/** The keys of rooms that were ended while the socket was down. */
const unannounced: string[] = [];
let notice: Notice | undefined;
let twins: BroadcastChannel | undefined;
let told = { time: 0, playing: false, at: 0 };

/** Opens a room, or shows the open one's code again. */
export function present(): void {
  if (!key) {
    open(token());
    begin();
  }
  if (!invite.open) invite.showModal();
}

export function resumePresenting(): void {
  // An address written during a question has no runs. Its history entry does.
  const veiledAddress = store.link.runs.length === 0 && typeof history.state?.link === "string";
  if (veiledAddress) store.link = new Link(history.state.link);
  open(recall<string>("presenting") ?? token());
  if (veiledAddress || hidesRuns()) delete boot.opening;
  twins?.postMessage({ key, steering: false });
}

function open(secret: string): void {
  key = secret;
  keep("presenting", key);
  Object.assign(role, { own: ["step", "play"], dress, greet });
  if (!twins) listen();
  showClass();
}

function greet(): void {
  if (!isOpen()) return;
  for (const ended of unannounced.splice(0)) {
    send({ type: "present", key: ended });
    send({ type: "end" });
  }
  if (key) send({ type: "present", key });
}

function dress(scene: Outgoing): void {
  scene.link = playhead.marked(scene.link);
  told = { time: playhead.time, playing: playhead.playing, at: performance.now() };
  addQuestion(scene);
}

/** Followers play by their own clocks, so only a start, stop or jump is news at once. */
function tellPlayhead(): void {
  const { time, playing } = playhead;
  const due = playing ? time < told.time || performance.now() - told.at > BEAT_MILLISECONDS : time !== told.time;
  if (key && (due || playing !== told.playing)) request();
}

function stop(): void {
  [key, notice] = [undefined, undefined];
  keep("presenting", undefined);
  Object.assign(role, { own: [], dress: undefined });
  invite.close();
  withdraw();
  showStates();
  request();
}

function end(): void {
  if (isOpen()) send({ type: "end" });
  else if (key) unannounced.push(key);
  stop();
}

/** A duplicated tab inherits the key. It says so, and gives the key up when the first tab answers. */
function hearTwin({ data }: MessageEvent<{ key: string; steering: boolean }>): void {
  if (!key || data.key !== key) return;
  if (data.steering) {
    send({ type: "leave" });
    stop();
    toast(text("class.twin"));
  } else {
    twins?.postMessage({ key, steering: true });
    setTimeout(request, 2 * BEAT_MILLISECONDS); // The twin may have had a word with the class by then.
  }
}

function showClass(): void {
  showPrediction(notice?.guessed ?? 0);
  if (!key) return;
  showStates("presenting", phase());
  const code = notice?.code.replace(/^.../, "$& ") ?? "…";
  for (const place of findAll("[data-code]")) setText(place, code);
  for (const place of findAll("#room-count, #invite-count")) setText(place, String(notice?.followers ?? 0));
  setText(find("#join-address"), outside("/join").replace(/^https?:\/\//, ""));
  // The QR code holds the id, which needs no look-up: a network that has guessed too many codes is refused them all.
  const picture = find("img", invite);
  if (notice) setAttribute(picture, "src", qrPicture(outside(`/room/${notice.id}`)));
  show(picture, Boolean(notice));
}

function listen(): void {
  twins = new BroadcastChannel("presenting");
  twins.onmessage = hearTwin;
  startPredicting(showClass);
  onNotice((news) => {
    if (!key || news.ended) return;
    notice = news;
    showClass();
  });
  store.on("scene", () => key && showClass());
  // A seek edits the link just after it moves the playhead, and that edit tells the class.
  store.on("playhead", () => queueMicrotask(tellPlayhead));
  store.on("refusal", ({ field }) => field === "key" && key && stop());
  onAction({ leave_class: () => find<HTMLDialogElement>("#ending").showModal(), end_class: end });
}
