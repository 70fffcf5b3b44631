// What outlasts a reload. Where a private window refuses storage, everything still works until the next one.

type Shelf = "sessionStorage" | "localStorage";

export function recall<T>(name: string, shelf: Shelf = "sessionStorage"): T | undefined {
  try {
    return JSON.parse(window[shelf].getItem(name) ?? "");
  } catch {
    return undefined;
  }
}

/** Keeps a value, or forgets it if it is undefined. */
export function keep(name: string, value: unknown, shelf: Shelf = "sessionStorage"): void {
  try {
    if (value === undefined) window[shelf].removeItem(name);
    else window[shelf].setItem(name, JSON.stringify(value));
  } catch {}
}

/** Returns 192 random bits. Unlike randomUUID, this works on plain http. */
export function token(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
