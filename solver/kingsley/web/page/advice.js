// Hints and peeks.

import { ask, onShow } from "./asking.js";
import { prose } from "./cards.js";
import { loss } from "./endings.js";
import { drawExplanation } from "./explanation.js";
import { game, table } from "./game.js";
import { leavePile } from "./hand.js";
import { notices } from "./notices.js";
import { restOf, showOffers } from "./offers.js";
import { button, row, say, shownError } from "./panel.js";
import { tr } from "./words.js";

/** Returns a function that shows the rest of the hint, if the last gesture was only its first steps. */
export function restOfHint() {
  const rest = onShow.hint && restOf(onShow.hint.offers[0], game.frames.map((frame) => frame.move));
  const answer = rest && { ...onShow.hint, offers: [rest] };
  if (answer) leavePile();
  return answer && (() => show(answer));
}

export const askForAdvice = (question) => ask(question, {}, show);

function show(answer) {
  const { text, offers = [], explanation, marks = [], lost_after: lostAfter, is_winnable: isWinnable } = answer;
  onShow.hint = offers.length ? answer : null;
  table.markCards(marks);
  const reason = prose("p", "reason", text);
  if (Number.isInteger(lostAfter)) {
    game.is_lost = true;
    return say(shownError(), ...notices(), loss(reason), explanation && drawExplanation(explanation, game.layout));
  }
  const next = isWinnable && row(button("", () => askForAdvice("peeking-hint"), tr("Show me a winning move")));
  say(shownError(), ...notices(), onShow.hint ? showOffers(offers, reason) : reason, next);
}
