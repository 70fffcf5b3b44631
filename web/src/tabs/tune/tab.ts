// The Tune tab: a hyperparameter map, a basin map, and the fair race.

import { isChosenByHand, isStaged, revealTab } from "../../controls/tabs";
import { find, setText, show } from "../../core/dom";
import { store } from "../../core/store";
import { BasinMaps } from "./basins";
import { startFairRace } from "./fair";
import { ParameterMap } from "./parameters";

const error = find("#map-error");
const parameters = new ParameterMap(showProblem);
const basins = new BasinMaps(showProblem);
let wasOpen = false;

function showProblem(): void {
  const problem = parameters.problem || basins.problem;
  setText(error, problem);
  show(error, problem !== "");
}

function refresh(): void {
  const { link } = store;
  const map = link.get("tab") === "tune" && store.visibleScene ? link.get("map") : "";
  show(find("#tune-choices"), Boolean(store.visibleScene));
  parameters.setOpen(map === "parameters" && (link.get("controls").includes("tabs") || isStaged()));
  // Basins are on the plot, which an embedded page may show without the tabs.
  basins.setOpen(map === "basins");
  showProblem();
  if (map && !wasOpen && isChosenByHand("tune")) revealTab();
  wasOpen = map !== "";
}

store.on(["scene", "link"], refresh);
refresh();
startFairRace();
