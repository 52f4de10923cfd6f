// Asking the solver, and showing its hints and peeks. The game can go on while it thinks.

import { answerTo } from "./api.js";
import { drawExplanation, element, prose } from "./cards.js";
import { catchUp, game, table } from "./game.js";
import { hold, leavePile } from "./hand.js";
import { notices } from "./notices.js";
import { forgetOffers, restOf, showOffers } from "./offers.js";
import { button, inTurn, row, say, showError, shownError } from "./panel.js";
import { beginReview } from "./review.js";
import { tr } from "./words.js";

let asking = new AbortController();
let hinted = null; // The answer on show, if it has a move.

export function forgetAdvice() {
  asking.abort();
  hinted = null;
  table.markCards([]);
  forgetOffers();
}

/** Returns a function that shows the rest of the hint, if the last gesture was only its first steps. */
export function restOfHint() {
  const rest = hinted && restOf(hinted.offers[0], game.frames.map((frame) => frame.move));
  const answer = rest && { ...hinted, offers: [rest] };
  if (answer) leavePile();
  return answer && (() => show(answer));
}

export function ask(question, body = {}, onAnswer = show) {
  forgetAdvice();
  hold(null);
  shownError()?.remove(); // One that comes later must outlast the answer.
  leavePile();
  asking = new AbortController();
  const { signal } = asking;
  const progress = element("p");
  const cancel = () => {
    forgetAdvice();
    say(element("p", "", tr("Cancelled.")));
  };
  const controls = [Object.assign(element("progress"), { ariaLabel: tr("Thinking") }), button("", cancel, tr("Cancel"))];
  const showProgress = (text) => {
    progress.textContent = text;
    if (!progress.isConnected) say(shownError(), ...notices(), progress, ...controls);
  };
  const fail = (error) => {
    if (error.isOutdated) return inTurn(() => catchUp(true));
    say();
    showError(error);
  };
  const path = `games/${game.id}/ask/${question}`;
  answerTo(path, body, signal, showProgress, game.version).then((answer) => answer && onAnswer(answer), fail);
}

export const askForReview = () => ask("review", {}, beginReview);
export const reviewButton = (className = "main") => button(className, askForReview, tr("Review the game"));

function show(answer) {
  const { text, offers = [], explanation, marks = [], is_lost: isLost, is_winnable: isWinnable } = answer;
  hinted = offers.length ? answer : null;
  table.markCards(marks);
  const next = (isLost && game.moves > 0 && reviewButton())
    || (isWinnable && button("", () => ask("peeking-hint"), tr("Show me a winning move")));
  const reason = prose("p", "reason", text);
  const why = explanation && drawExplanation(explanation);
  const main = hinted ? showOffers(offers, reason) : reason;
  say(shownError(), ...notices(), main, next && row(next), why);
}
