import type { Point } from "../core/link";
import { type Notice, onNotice, type Question } from "./notice";

/** The room's question and its revealed guesses, which outlast a server that restarts and forgets them. */
export const poll: { question: Question; guesses: Point[] } = {
  question: { round: "", run: 0, revealed: false },
  guesses: [],
};

onNotice(({ question, guesses }: Notice) => {
  if (!question) return;
  if (guesses || question.round !== poll.question.round) poll.guesses = guesses ?? [];
  poll.question = question;
});
