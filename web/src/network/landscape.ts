// Hands the plot the contours of the focused run's landscape, and its shadow in place of a path.
import { fromBase64 } from "../core/bytes";
import { setText } from "../core/dom";
import { Link } from "../core/link";
import type { server } from "../core/protocol";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { latest, post } from "../net/api";
import { type ContourMap, type Frame, Path, readContours, splitFrames } from "../net/frames";
import { say, shownNetwork } from "./shown";

let held: { link: string; focus: number; share: number; contours: ContourMap; shadow: Path } | undefined;

const fetchLandscape = latest(
  async (link): Promise<server.LandscapeAnswer> => (await post("/api/landscape", link)).json(),
  ({ share, contours, shadow: points }, link) => {
    const shadow = new Path();
    shadow.grow(points.length).set(points.flatMap(([x, y]) => [x, y, 0]));
    held = {
      link: String(link.copy().delete("rough")),
      focus: Number(link.get("focus")) - 1,
      share,
      contours: readContours(splitFrames(fromBase64(contours))[0] as Frame),
      shadow,
    };
    store.emit("scene");
  },
  toast,
);

export function followLandscape(): void {
  const { visibleScene: scene, focused: run } = store;
  store.plotted = shownNetwork() && [];
  if (!scene || !run || !shownNetwork() || store.link.get("view") === "overlay") return;
  const link = scene.link.only("surface", "paths", "viewport").set("focus", run.index + 1);
  // A rough picture comes first, and is all that a drag gets.
  const refining = held?.link === String(link) && !store.lastEdit.dragging;
  fetchLandscape(link.set("rough", refining ? "" : 1));
  if (held && (held.focus !== run.index || new Link(held.link).get("dataset") !== link.get("dataset")))
    held = undefined;
  if (held) {
    scene.contours = held.contours;
    store.plotted = [{ ...run, label: say("shadow", { run: run.label }), path: held.shadow }];
  }
}

store.on("controls", () => {
  const note = document.querySelector("#landscape-note");
  if (note) setText(note, held ? say("share", { share: Math.floor(1000 * held.share) / 10 }) : say("surveying"));
});
