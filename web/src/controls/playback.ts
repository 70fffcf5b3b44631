import { text } from "../core/boot";
import { find, onAction, setAttribute, setText } from "../core/dom";
import { playhead } from "../core/playhead";

const scrubber = find<HTMLInputElement>("#scrubber");
const playButton = find("#play");
const count = find("#step-count");

export function showPlayback(): void {
  const { step, length, playing } = playhead;
  setAttribute(scrubber, "max", String(length));
  if (scrubber.valueAsNumber !== step) scrubber.valueAsNumber = step;
  setText(count, text("step_of", { step, length }));
  setAttribute(playButton, "aria-label", text(playing ? "pause" : "play"));
  playButton.classList.toggle("playing", playing);
}

export function startPlayback(): void {
  scrubber.addEventListener("input", () => playhead.seek(scrubber.valueAsNumber));
  onAction({
    play: () => playhead.toggle(),
    restart: () => (playhead.playing ? playhead.play(0) : playhead.seek(0)),
    step_back: () => playhead.seek(playhead.step - 1),
    step_forward: () => playhead.seek(playhead.step + 1),
  });
}
