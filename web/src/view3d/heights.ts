import type { Box, Link } from "../core/link";
import type { Scene } from "../core/store";
import { latest, post } from "../net/api";
import type { Grid } from "./height-field";

/** Even, so that no point falls on the middle of the box, where typed formulas often have a pole. */
const GRID = 200;

function heightsLink({ link, surface }: Scene): Link {
  // A network's landscape is that of one run.
  if (surface.network)
    return link.only("surface", "paths", "viewport").set("focus", link.get("focus")).set("grid", GRID);
  // With no run of its own, the server would tune the surface's whole race first.
  const heights = link.only("surface", "viewport").set("run", "gd,lr:1").set("grid", GRID);
  return surface.rows ? heights : heights.delete("seed");
}

/** Names a viewport of a surface, whatever the surface's parameters are. */
export function placeOf(link: Link): string {
  return String(link.only("identity", "viewport"));
}

/** Returns a function that keeps a grid of heights in step with a scene. */
export function followHeights(
  use: (grid: Grid, place: string) => void,
  refuse: (message: string) => void,
): (scene: Scene) => void {
  let floor: number | undefined;
  const want = latest(
    async (link): Promise<Grid> => {
      const known = { box: link.numbers("box") as Box, floor };
      return { ...known, losses: new Float64Array(await (await post("/api/heights", link)).arrayBuffer()) };
    },
    (grid, link) => use(grid, placeOf(link)),
    refuse,
  );
  return (scene) => {
    floor = scene.surface.floor;
    want(heightsLink(scene));
  };
}
