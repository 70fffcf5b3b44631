import type { Box, Link } from "../core/link";
import type { Scene } from "../core/store";
import { latest, post } from "../net/api";
import type { Grid } from "./height-field";

/** Even, so that no point falls on the middle of the box, where typed formulas often have a pole. */
const GRID = 200;

/** Returns a link with only what shapes the surface. */
function groundLink({ link, surface }: Scene): Link {
  const ground = link.numeric("box").delete("start", "steps", "tol").set("grid", GRID);
  // With no run of its own, the server would tune the surface's whole race first.
  ground.runs = ["gd,lr:1"];
  return surface.rows ? ground : ground.delete("seed");
}

/** Names a piece of surface. A surface's parameters bend it, but leave it the same place. */
export function placeOf(link: Link): string {
  return ["surface", "f", "table", "box"].map((key) => link.get(key)).join(" ");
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
    want(groundLink(scene));
  };
}
