// The solver's hints and peeks, and the way from those to a review.

import { ask, onShow } from "./asking.js";
import { drawExplanation, prose } from "./cards.js";
import { game, table } from "./game.js";
import { leavePile } from "./hand.js";
import { notices } from "./notices.js";
import { restOf, showOffers } from "./offers.js";
import { button, row, say, shownError } from "./panel.js";
import { beginReview } from "./review.js";
import { tr } from "./words.js";

/** Returns a function that shows the rest of the hint, if the last gesture was only its first steps. */
export function restOfHint() {
  const rest = onShow.hint && restOf(onShow.hint.offers[0], game.frames.map((frame) => frame.move));
  const answer = rest && { ...onShow.hint, offers: [rest] };
  if (answer) leavePile();
  return answer && (() => show(answer));
}

export const askForAdvice = (question) => ask(question, {}, show);
export const askForReview = () => ask("review", {}, beginReview);
export const reviewButton = (className = "main") => button(className, askForReview, tr("Review the game"));

function show(answer) {
  const { text, offers = [], explanation, marks = [], is_lost: isLost, is_winnable: isWinnable } = answer;
  onShow.hint = offers.length ? answer : null;
  table.markCards(marks);
  const next = (isLost && game.moves > 0 && reviewButton())
    || (isWinnable && button("", () => askForAdvice("peeking-hint"), tr("Show me a winning move")));
  const reason = prose("p", "reason", text);
  const why = explanation && drawExplanation(explanation);
  const main = onShow.hint ? showOffers(offers, reason) : reason;
  say(shownError(), ...notices(), main, next && row(next), why);
}
