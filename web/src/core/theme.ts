import { boot } from "./boot";
import type { palette } from "./protocol";
import { store } from "./store";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const reducedMotion: MediaQueryList = matchMedia("(prefers-reduced-motion: reduce)");

export function isDark(): boolean {
  return dark;
}

export function theme(): palette.Theme {
  return boot.themes[isDark() ? 1 : 0];
}

export function colour(look: number): string {
  return boot.looks[look]?.[isDark() ? "dark" : "light"] ?? theme().ink;
}

export function isProjector(): boolean {
  return root.classList.contains("projector");
}

/** What lines and type on a canvas are multiplied by: more on a large screen, and most on a projector. */
export function weight(): number {
  return rootFontSize / 14;
}

// Asking the browser for these is too slow to do at every stroke.
let rootFontSize = 14;
let dark = false;

export function font(size: number, thickness = 400): string {
  return `${thickness} ${size * weight()}px system-ui, sans-serif`;
}

/** Returns the colour a share of the way from one #rrggbb to another, as red, green and blue out of 255. */
export function blend(from: string, to: string, share: number): number[] {
  const channel = (hex: string, at: number): number => Number.parseInt(hex.slice(at, at + 2), 16);
  return [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share));
}

function changed(): void {
  dark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
  // Reading a style after setting these would restyle the whole page.
  rootFontSize = Number.parseFloat(getComputedStyle(root).fontSize);
  for (const look of boot.looks.keys()) root.style.setProperty(`--look-${look}`, colour(look));
  store.emit("theme");
}

/** Storage is refused to frames on other sites, and in some private windows. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export function toggleTheme(): void {
  const theme = isDark() ? "light" : "dark";
  root.dataset.theme = theme;
  changed();
  withStorage((storage) =>
    dark === prefersDark.matches ? storage.removeItem("theme") : storage.setItem("theme", theme),
  );
}

export function setProjector(on: boolean): void {
  root.classList.toggle("projector", on);
  // Phones and frames may refuse full screen. The large type still helps.
  const wanted = on ? root.requestFullscreen?.() : document.fullscreenElement && document.exitFullscreen();
  wanted?.catch(() => {});
  changed();
}

export function startTheme(): void {
  withStorage((storage) => {
    if (storage.theme) root.dataset.theme = storage.theme;
  });
  prefersDark.addEventListener("change", changed);
  addEventListener("resize", changed);
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && isProjector()) setProjector(false);
  });
  changed();
}
