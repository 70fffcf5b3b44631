// A lesson's link holds its Markdown in the fragment, which never reaches a server's log.
import { pack } from "../core/pack";

/** Returns the address of a lesson's first page. Its id only tells two lessons apart in one tab's history. */
export function lessonAddress(source: string, language = ""): string {
  const packed = pack(source);
  let sum = 0;
  for (let i = 0; i < packed.length; i++) sum = (Math.imul(sum, 31) + packed.charCodeAt(i)) >>> 0;
  return `/?lesson=link:${sum.toString(36)}${language && `&lang=${language}`}#lesson=${packed}`;
}
