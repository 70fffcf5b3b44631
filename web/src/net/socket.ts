import { boot, text } from "../core/boot";
import { find, setText, show } from "../core/dom";
import { store } from "../core/store";

/** During an upgrade, replicas of both releases answer. A page this new waits for one of its own. */
const YOUNG_PAGE = 10000;
/** Short enough that a class is back within seconds of a restart. */
const LONGEST_WAIT = 3000;
const CONNECT_TIMEOUT = 8000;

const status = find("#connection");
let socket: WebSocket | undefined;
let failures = 0;
let receive: (message: Uint8Array) => void;

export function isOpen(): boolean {
  return socket?.readyState === WebSocket.OPEN;
}

/** Sends a wire.Request, unless the socket is down. */
export function send(request: object): void {
  if (isOpen()) socket?.send(JSON.stringify(request));
}

/** Connects, and reconnects for as long as the page is open. */
export function connect(listener: (message: Uint8Array) => void): void {
  receive = listener;
  addEventListener("offline", () => drop());
  open();
}

function open(): void {
  const opening = new WebSocket(
    `${location.origin.replace(/^http/, "ws")}/socket?lang=${boot.language}&release=${boot.release}`,
  );
  socket = opening;
  opening.binaryType = "arraybuffer";
  setTimeout(() => socket === opening && !isOpen() && drop(), CONNECT_TIMEOUT);
  opening.onopen = () => store.emit("connection", true);
  opening.onmessage = ({ data }) => {
    if (typeof data === "string") return turnedAway(data);
    failures = 0;
    show(status, false);
    receive(new Uint8Array(data));
  };
  opening.onclose = () => drop();
}

function turnedAway(reason: string): void {
  drop(reason === "server_full" ? reason : undefined);
  // By then the address has the scene, with any change made while the server was away.
  if (reason === "other_release" && performance.now() > YOUNG_PAGE) setTimeout(() => location.reload(), 500);
}

/** Gives up on the socket without waiting for the closing handshake, and reconnects. */
export function drop(reason = "reconnecting"): void {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
  setText(status, text(reason));
  show(status, true);
  store.emit("connection", false);
  // Jitter keeps a whole class from coming back in the same instant.
  setTimeout(open, Math.min(LONGEST_WAIT, 200 * 2 ** failures++) * (0.5 + Math.random() / 2));
}
