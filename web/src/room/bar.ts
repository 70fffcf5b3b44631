// What presenter and followers both show of a class: the bar, and the hiding of the runs.
import { boot, text } from "../core/boot";
import { find, findAll, show } from "../core/dom";
import { playhead } from "../core/playhead";
import { store } from "../core/store";

/** Words about the runs that outlast them. Each is written afresh when the runs are back. */
const TELLTALES = "#summary, #results, #step-numbers > div, #step-next, #step .legend span, #map-reading";

const bar = find("#room");

/** Fills the bar and takes its texts. Only a student's page comes with them. */
export async function loadBar(): Promise<void> {
  if (!bar.firstElementChild) {
    const response = await fetch(`/room/bar?lang=${boot.language}`);
    if (!response.ok) throw new Error(`The room's bar was refused with ${response.status}`);
    const html = await response.text();
    if (!bar.firstElementChild) bar.innerHTML = html;
  }
  const texts: Record<string, string> = JSON.parse(find("#room-texts").textContent);
  for (const [id, template] of Object.entries(texts)) boot.texts[`class.${id}`] = template;
}

/** Returns the message class.say.<id> with its placeholders filled in. */
export function say(id: string, args: Record<string, string | number> = {}): string {
  return text(`class.${id}`, args);
}

/** Shows the parts of the bar for some states. With none, the bar goes. */
export function showStates(...states: string[]): void {
  const focused = document.activeElement;
  show(bar, states.length > 0);
  for (const part of findAll("[data-when]", bar)) {
    const when = part.dataset.when?.split(" ") ?? [];
    show(
      part,
      states.some((state) => when.includes(state)),
    );
  }
  // The button that was pressed has gone. The plot takes the focus, since there Space ends no question by mistake.
  if (bar.contains(focused) && focused?.closest("[hidden]")) find("#flat").focus();
}

/** Hides all that could give the answer away, and empties what would otherwise stay from before. */
export function hideRuns(on: boolean): void {
  if (on === areRunsHidden()) return;
  document.body.classList.toggle("runs-hidden", on);
  if (!on) return;
  for (const dialog of findAll<HTMLDialogElement>("dialog[open]:not(#invite)")) dialog.close();
  for (const words of findAll(TELLTALES)) words.replaceChildren();
  playhead.finish();
}

/** Stops the scene from being changed by a stray touch or key. */
export function freeze(on: boolean): void {
  document.body.classList.toggle("frozen", on);
  for (const part of findAll(".bar-scene, #formula, #start")) part.toggleAttribute("inert", on);
  for (const tool of findAll(".plot-tools button")) tool.toggleAttribute("disabled", on);
}

function areRunsHidden(): boolean {
  return document.body.classList.contains("runs-hidden");
}

// Each button gives its place to another, which the second half of a double click would press.
bar.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation());

// With no steps to play, the playhead would wait for them frame after frame.
store.on("playhead", () => {
  if (playhead.playing && areRunsHidden() && !store.visibleScene) playhead.finish();
});
