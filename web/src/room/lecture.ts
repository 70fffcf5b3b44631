// The lecture that this browser is giving, and which of its pages the class sees.
import { keep, recall, token } from "../core/storage";

const MINUTE = 60_000;
/** For this long after the lecturer last touched the presenting page, a new tab presents without being asked. */
const WARM = 30 * MINUTE;
/** After this long untouched, the lecture is over. */
const LAPSE = 180 * MINUTE;

export interface Lecture {
  /** Whoever holds this steers the room. It goes to the browser's storage and over the socket, and nowhere else. */
  key: string;
  /** The page that presents, or last did. */
  page: string;
  touched: number;
}

/** What a tab remembers of its part in a lecture, from one page to the next. */
interface Part {
  key: string;
  presents: boolean;
}

const thisPage = token();
/** Stands in for the storage, where a private window refuses it. */
let unstored: Lecture | undefined;

function write(lecture: Lecture): void {
  keep("lecture", lecture, "localStorage");
  unstored = recall("lecture", "localStorage") ? undefined : lecture;
}

export function forgetLecture(): void {
  unstored = undefined;
  for (const name of ["lecture", "prediction"]) keep(name, undefined, "localStorage");
}

export function currentLecture(): Lecture | undefined {
  const lecture = unstored ?? recall<Lecture>("lecture", "localStorage");
  if (!lecture || Date.now() - lecture.touched < LAPSE) return lecture;
  forgetLecture();
  return undefined;
}

export function isWarm(lecture: Lecture): boolean {
  return Date.now() - lecture.touched < WARM;
}

export function isPresentedHere(lecture: Lecture): boolean {
  return lecture.page === thisPage;
}

/** Makes this page the one that presents, in a new lecture if there is none, and returns the key. */
export function claimLecture(): string {
  const key = currentLecture()?.key ?? token();
  write({ key, page: thisPage, touched: Date.now() });
  keep("part", { key, presents: true });
  return key;
}

export function touchLecture(): void {
  const lecture = currentLecture();
  if (lecture && isPresentedHere(lecture)) write({ ...lecture, touched: Date.now() });
}

/** Keeps this tab from presenting unasked, whatever page it goes on to. */
export function keepTabAside(): void {
  const lecture = currentLecture();
  if (lecture) keep("part", { key: lecture.key, presents: false });
}

export function partOfTab(lecture: Lecture): "presents" | "aside" | "new" {
  const part = recall<Part>("part");
  if (part?.key !== lecture.key) return "new";
  return part.presents ? "presents" : "aside";
}
