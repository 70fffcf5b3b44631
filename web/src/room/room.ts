import { boot } from "../core/boot";
import { loadBar } from "./bar";
import { follow } from "./follower";
import { currentLecture } from "./lecture";
import { resumePresenting, startPresenting } from "./presenter";

/** Opens a room, or shows the open one's code again. */
export async function present(): Promise<void> {
  await loadBar();
  startPresenting();
}

/** Takes up the page's part in a class, before its session starts. */
export async function resume(): Promise<void> {
  if (!boot.room && !currentLecture()) return;
  await loadBar();
  if (boot.room) follow(boot.room);
  else resumePresenting();
}
