// Addresses for other devices.
import { boot } from "./boot";
import { findAll, show } from "./dom";

const origin = boot.origin ?? location.origin;

/** Returns the full address of a path, as others reach it. */
export function publicAddress(path: string): string {
  return origin + path;
}

export function qrPicture(address: string): string {
  return `/qr.svg?to=${encodeURIComponent(address)}`;
}

const isLocal = /^(.*\.)?localhost$|^127\.|^0\.0\.0\.0$|^\[::1?\]$/.test(new URL(origin).hostname);
for (const note of findAll("[data-if-local]")) show(note, isLocal);
