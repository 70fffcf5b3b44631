// What presenter and followers both show of a class: the bar, and the veil over the runs.
import { text } from "../core/boot";
import { find, findAll, setText, show } from "../core/dom";
import { playhead } from "../core/playhead";
import { store } from "../core/store";

/** Words about the runs that outlast them. Each is written afresh when the runs are back. */
const TELLTALES = "#summary, #results, #step-numbers > div, #step-next, #step .legend span, #map-reading";

const bar = find("#room");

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

export function showQuestion(run: number, guesses: number): void {
  setText(find("#question"), text("class.question", { run: store.scene?.runs[run]?.label ?? "…" }));
  setText(find("#guess-count"), String(guesses));
}

/** Hides all that could give the answer away, and empties what would otherwise stay from before. */
export function veil(on: boolean): void {
  if (on === isVeiled()) return;
  document.body.classList.toggle("veiled", on);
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

function isVeiled(): boolean {
  return document.body.classList.contains("veiled");
}

// With no steps to play, the playhead would wait for them frame after frame.
store.on("playhead", () => {
  if (playhead.playing && isVeiled() && !store.scene?.controls) playhead.finish();
});
