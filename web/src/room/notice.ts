import type { Point } from "../core/link";
import { store } from "../core/store";

/** A wire.Question. Its round is empty when nothing is asked. */
export interface Question {
  round: string;
  run: number;
  revealed: boolean;
  /** 0 asks where the run ends. */
  step: number;
  /** A guess this close to the answer counts as near. */
  near: number;
}

/** A live.Notice. */
export interface Notice {
  id: string;
  code: string;
  live: boolean;
  ended: boolean;
  question?: Question;
  guesses?: Point[];
  followers: number;
  guessed: number;
}

export function onNotice(listener: (notice: Notice) => void): void {
  store.on("notice", (notice) => listener(notice as Notice));
}
