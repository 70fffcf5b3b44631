import { boot } from "../core/boot";
import { follow } from "./follower";
import { resumePresenting } from "./presenter";

export { present } from "./presenter";

/** Takes up the page's part in a class, before its session starts. */
export function resume(): void {
  if (boot.room) follow(boot.room);
  else resumePresenting();
}
