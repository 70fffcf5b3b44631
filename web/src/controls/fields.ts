import { text } from "../core/boot";
import { findAll, make, setAttribute, show } from "../core/dom";
import { clamp, round } from "../core/format";
import { coalesced } from "../core/frame";
import { store } from "../core/store";
import { runsOf, valuesOf, write } from "./binding";
import { type Scale, shareOf, valueAt, widened } from "./scale";

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -0.01,
  ArrowDown: -0.01,
  ArrowRight: 0.01,
  ArrowUp: 0.01,
  PageDown: -0.1,
  PageUp: 0.1,
};

/** Each slider's scale. It widens to show a link's value, and stays wide during a drag so that the thumb does not jump. */
const scales = new WeakMap<HTMLElement, Scale>();
/** Boxes that keep what the user typed: it is unfinished, or was refused. */
const typing = new WeakSet<Element>();
let lastTyped: HTMLInputElement | undefined;

/** A longer value is shown rounded, until its box has the focus. */
const BOX_CHARACTERS = 8;

function usualScale(param: HTMLElement): Scale {
  const { scale = "", from, to, zero, whole } = param.dataset;
  return { scale, from: Number(from), to: Number(to), zero: zero === "", whole: whole === "" };
}

const scaleOf = (param: HTMLElement): Scale => scales.get(param) ?? usualScale(param);

export const isTyping = (box: Element): boolean => typing.has(box);

function showText(box: HTMLInputElement, value: string): void {
  if (typing.has(box) || box.value === value) return;
  // A new value drops the selection, and what the user types next would be appended.
  const selected = box === document.activeElement && box.selectionEnd === box.value.length && !box.selectionStart;
  box.value = value;
  if (selected) box.select();
}

function showValue(box: HTMLInputElement, value: string): void {
  const long = value.length > BOX_CHARACTERS && Number.isFinite(Number(value));
  const short = (): string => {
    const rounded = round(Number(value), 3);
    return `${rounded === Number(value) ? "" : "≈"}${String(rounded).length < BOX_CHARACTERS ? rounded : rounded.toExponential()}`;
  };
  box.classList.toggle("long", long);
  showText(box, long && box !== document.activeElement ? short() : value);
}

/** Shows a shared slider if it drives any run, with the markers of those that it does. */
function showDriven(param: HTMLElement): void {
  const runs = runsOf(param) ?? [];
  show(param, runs.length > 0);
  for (const [run, marker] of findAll(".marker", param).entries()) show(marker, store.aligned && runs.includes(run));
  const label = (run: number): string => store.scene?.runs[run]?.label ?? "";
  const drives = param.querySelector(".drives") as HTMLElement;
  setAttribute(drives, "data-count", runs.length > 6 ? "many" : runs.length > 2 ? "some" : "few");
  setAttribute(drives, "aria-label", store.aligned ? runs.map(label).join(", ") : "…");
  setAttribute(drives, "title", drives.getAttribute("aria-label") ?? "");
}

function showParam(param: HTMLElement): void {
  const values = valuesOf(param);
  const [first = ""] = values;
  // A value that the link lacks for a moment is one that the server is about to choose.
  if (!first || first === "auto") return;
  const mixed = values.some((value) => value !== first);
  const [box, slider] = findAll<HTMLInputElement>("input", param);
  const shown = mixed ? text("mixed") : first;
  if (box) showValue(box, shown);
  if (!slider) return;
  // A word, such as "all" for a batch, is the far end. Only what the server has accepted widens a scale.
  const number = Number.isNaN(Number(first)) ? Number.POSITIVE_INFINITY : Number(first);
  if (store.link === store.scene?.link) {
    scales.set(param, widened(slider.matches(":focus:hover, :active") ? scaleOf(param) : usualScale(param), number));
  }
  const share = shareOf(scaleOf(param), number);
  if (valueAt(scaleOf(param), slider.valueAsNumber) !== number) slider.valueAsNumber = share;
  setAttribute(slider, "aria-valuetext", shown);
}

function showSelect(select: HTMLSelectElement, value: string): void {
  if ("runOptions" in select.dataset) {
    const labels = store.scene?.runs.map((run) => run.label) ?? [];
    if (labels.join() !== [...select.options].map((option) => option.text).join()) {
      select.replaceChildren(...labels.map((label, i) => make("option", { value: String(i + 1) }, label)));
    }
    select.selectedIndex = store.focused?.index ?? 0;
  } else if (select.value !== value) {
    // A link may hold a value that the menu does not offer, such as speed=3.
    if (value && ![...select.options].some((option) => option.value === value)) select.add(new Option(value));
    select.value = value;
  }
}

/** Makes every control in sight agree with the link. */
export function showFields(): void {
  for (const element of findAll("[data-key]:not(.run-body[hidden] *, .settings[hidden] *)")) {
    if (element.classList.contains("param")) {
      if ("able" in element.dataset) showDriven(element);
      showParam(element);
      continue;
    }
    const [value = ""] = valuesOf(element);
    if (element instanceof HTMLSelectElement) showSelect(element, value);
    else if (!(element instanceof HTMLInputElement)) continue;
    else if (element.type === "radio") element.checked = element.value === value;
    else if (element.type === "checkbox") element.checked = value === "1";
    else showText(element, value);
  }
}

/** Reads a fraction, a decimal comma, and thousands in a count. "1,000" in any other box is left for the server to refuse. */
function asTyped(value: string, whole: boolean): string {
  const typed = value.normalize("NFKC").trim().replace("−", "-");
  if (/^[1-9]\d{0,2}([, ]\d{3})+$/.test(typed)) return whole ? typed.replace(/\D/g, "") : typed;
  const [, top, bottom] = /^(-?[\d.]+) *[/⁄] *([\d.]+)$/.exec(typed) ?? [];
  if (Number.isFinite(Number(top) / Number(bottom))) return String(Number(top) / Number(bottom));
  return typed.replace(/^(-?\d*),(\d+(e-?\d+)?)$/i, "$1.$2");
}

let slid: HTMLElement | undefined;
/** A mouse moves more often than the screen is drawn. */
const showSlid = coalesced(() => slid && showParam(slid));

function slide(slider: HTMLInputElement, param: HTMLElement, dragging: boolean, gesture?: string): void {
  const box = param.querySelector("input");
  if (box && typing.has(box)) accept(box);
  write(param, String(valueAt(scaleOf(param), slider.valueAsNumber)), gesture ? { gesture } : { dragging });
  slid = param;
  showSlid();
}

function accept(box: Element): void {
  typing.delete(box);
  box.removeAttribute("aria-invalid");
}

function changed(event: Event): void {
  const input = event.target as HTMLInputElement;
  const bound = input.closest<HTMLElement>("[data-key]");
  if (!bound) return;
  if (input.type === "range") {
    slide(input, bound, event.type === "input");
  } else if (event.type === "input") {
    if (input.type === "text") typing.add(input);
  } else if (input.type === "text") {
    accept(input);
    lastTyped = input;
    input.dataset.typed = input.value;
    write(bound, bound === input ? input.value : asTyped(input.value, Boolean(scaleOf(bound).whole)), {});
  } else {
    write(bound, input.type === "checkbox" ? String(Number(input.checked)) : input.value, {});
  }
}

function pressed(event: KeyboardEvent): void {
  const input = event.target as HTMLInputElement;
  const param = input.closest<HTMLElement>(".param");
  const step = KEY_STEPS[event.key];
  if (event.key === "Escape" && typing.has(input)) {
    accept(input);
    showFields();
  } else if (param && input.type === "range" && step) {
    // Each press moves the value, also where whole numbers lie further apart than a step.
    event.preventDefault();
    const scale = scaleOf(param);
    let share = input.valueAsNumber;
    do share = clamp(share + step, 0, 1);
    while (share > 0 && share < 1 && valueAt(scale, share) === valueAt(scale, input.valueAsNumber));
    input.valueAsNumber = share;
    slide(input, param, false, input.id);
  }
}

export function startFields(): void {
  document.addEventListener("input", changed);
  document.addEventListener("change", changed);
  document.addEventListener("keydown", pressed);
  // A slider let go where it began fires no change.
  for (const type of ["pointerup", "pointercancel"])
    document.addEventListener(type, () => setTimeout(() => store.settle()));
  document.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.matches(".long")) return;
    showFields();
    target.select();
  });
  document.addEventListener("focusout", ({ target }) => {
    if (!typing.has(target as Element) && !(target as Element).matches(".long")) return;
    accept(target as Element);
    setTimeout(showFields);
  });
  store.on("refusal", ({ busy }) => {
    if (busy || !lastTyped || lastTyped !== document.activeElement) return;
    typing.add(lastTyped);
    lastTyped.value = lastTyped.dataset.typed ?? "";
    lastTyped.setAttribute("aria-invalid", "true");
  });
}
