import { text } from "../core/boot";
import type { plan } from "../core/protocol";
import { store } from "../core/store";

/** Returns the scene's network, if it has one. */
export function shownNetwork(): plan.Network | undefined {
  return store.scene?.surface.network;
}

/** Returns a text that came with the network. */
export function say(id: string, args: Record<string, unknown> = {}): string {
  return text(`network.ui.${id}`, args);
}
