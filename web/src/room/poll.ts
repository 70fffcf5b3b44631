import type { Point } from "../core/link";
import type { relay, wire } from "../core/protocol";
import { keep, recall } from "../core/storage";
import { store } from "../core/store";

/** The room's question and its revealed guesses, which outlast a reload, and a server that restarts and forgets them. */
export const poll: { question: wire.Question; guesses: Point[] } = {
  question: { round: "", run: 0, revealed: false, step: 0, near: 0 },
  guesses: [],
};

store.on("notice", ({ question, guesses }: relay.Notice) => {
  if (!question) return;
  const { round } = question;
  if (guesses) {
    poll.guesses = guesses;
    keep("revealed", { round, guesses }, "localStorage");
  } else if (round !== poll.question.round) {
    const kept = recall<{ round: string; guesses: Point[] }>("revealed", "localStorage");
    poll.guesses = kept?.round === round ? kept.guesses : [];
  }
  poll.question = question;
});
