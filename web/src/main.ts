import { showBlocks } from "./controls/blocks";
import { showFields, startFields } from "./controls/fields";
import { showHeading, startHeading } from "./controls/heading";
import { startKeys } from "./controls/keys";
import { startMenu } from "./controls/menu";
import { showPlayback, startPlayback } from "./controls/playback";
import { showLosses, showRuns, startRuns } from "./controls/runs";
import { startSliders } from "./controls/slider";
import { startSummary } from "./controls/summary";
import { showSurface, startSurface } from "./controls/surface";
import { showTabs, startTabs } from "./controls/tabs";
import { address, addressOf, keepAddress, readFragment } from "./core/address";
import { find, onAction } from "./core/dom";
import { afterFrame, coalesced, paced } from "./core/frame";
import { unlessLagging } from "./core/lag";
import { playhead } from "./core/playhead";
import { store } from "./core/store";
import { isProjector, setProjector, startTheme, toggleTheme } from "./core/theme";
import { toast } from "./core/toast";
import { startUndo } from "./core/undo";
import { startSession } from "./net/session";
import { loadWhatIsShown, openSentLesson, startOnDemand } from "./on-demand";
import { startGestures } from "./plot/gestures";

/** Numbers that change faster than this cannot be read, and laying them out would make frames late. */
const READING_MILLISECONDS = 100;

const showRows = paced(READING_MILLISECONDS, () => {
  showRuns();
  showLosses();
  showPlayback();
});

const isScrubbing = (): boolean => store.lastEdit.gesture === "playhead";

const showTime = coalesced(() => {
  showPlayback();
  showRows(!playhead.playing && !isScrubbing());
});

/** The first screen draws its race before its controls, except on a tall screen, where their height sets the plot's. */
let opening = document.body.classList.contains("opening") && (innerHeight < 950 || innerWidth > 900);

function writeControls(): void {
  document.body.classList.toggle("opening", false);
  opening = false;
  const fresh = showBlocks();
  showRows(fresh || !store.lastEdit.dragging);
  showSurface();
  showHeading();
  showTabs();
  showFields();
  loadWhatIsShown();
  store.emit("controls");
}

const writeAtPace = paced(READING_MILLISECONDS, writeControls);
const showControlsNow = coalesced(() => writeAtPace(!isScrubbing()));
const showControlsLater = unlessLagging(afterFrame(writeControls));
// In a drag, only the paths and the dragged slider are drawn at once. The other controls follow a frame later.
const showControls = (): void => (opening || store.lastEdit.dragging ? showControlsLater() : showControlsNow());

function startPage(): void {
  store.on(["scene", "link"], showControls);
  store.on("playhead", showTime);
  store.on("link", () => playhead.follow());
  // A formula's errors are shown beside it. With no picture at all, the reason stays up.
  store.on("refusal", ({ field, message }) =>
    ["f", "schedule"].includes(field) && store.scene ? undefined : toast(message, !store.scene),
  );
  store.on("edit", ({ quiet }) => quiet || toast(""));
  onAction({
    theme: toggleTheme,
    projector: () => setProjector(!isProjector()),
    help: () => find<HTMLDialogElement>("#help").showModal(),
    language: async ({ value }) => {
      location.assign(address.held ? `?lang=${value}` : await addressOf(store.link.copy().set("lang", value)));
    },
  });
  const fullPage = document.querySelector<HTMLAnchorElement>("#open-full");
  if (fullPage) {
    store.on("link", async () => {
      fullPage.href = await addressOf(store.link.copy().delete("controls"));
    });
  }
}

for (const start of [
  startTheme,
  startPage,
  startFields,
  startSliders,
  startRuns,
  startSurface,
  startPlayback,
  startGestures,
  startKeys,
  startUndo,
  startMenu,
  startTabs,
  startHeading,
  startSummary,
  startOnDemand,
  keepAddress,
]) {
  start();
}
showControls();
void readFragment(store.link).then(openSentLesson).then(startSession);
