// A follower asks the server for nothing, so only a ping can tell a quiet presenter from a server that hangs.
import { store } from "../core/store";
import { role } from "../net/session";
import { drop, isOpen, send } from "../net/socket";

const QUIET_MILLISECONDS = 4000;
const LEAST_PATIENCE = 4000;
const MOST_PATIENCE = 32_000;

export function startHeartbeat(): void {
  let timer = 0;
  let patience = LEAST_PATIENCE;
  const giveUp = (): void => {
    if (!role.following) return;
    // On a slow link the answer may be queued behind a large scene, which must get through in the end.
    patience = Math.min(2 * patience, MOST_PATIENCE);
    drop();
  };
  const ping = (): void => {
    if (!role.following) return;
    send({ type: "ping" });
    timer = window.setTimeout(giveUp, patience);
  };
  // Going back to following always brings a scene or a link, which starts the clock again.
  store.on(["connection", "scene", "link", "notice", "refusal", "receipt"], () => {
    clearTimeout(timer);
    if (isOpen()) timer = window.setTimeout(ping, QUIET_MILLISECONDS);
  });
  store.on("receipt", () => {
    patience = LEAST_PATIENCE;
  });
}
