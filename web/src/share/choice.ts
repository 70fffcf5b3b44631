import { find, findAll } from "../core/dom";

/** Returns the value of the radio button that is on. */
export function chosen(name: string): string {
  return find<HTMLInputElement>(`[name="${name}"]:checked`).value;
}

/** Turns on the radio button with a value, or the first if there is none. */
export function choose(name: string, value: string): void {
  const buttons = findAll<HTMLInputElement>(`[name="${name}"]`);
  const button = buttons.find((candidate) => candidate.value === value) ?? buttons[0];
  if (button) button.checked = true;
}
