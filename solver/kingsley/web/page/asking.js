// Sending a question to the solver, and showing its progress. The game can go on while it thinks.

import { answerTo } from "./api.js";
import { element } from "./cards.js";
import { catchUp, game, table } from "./game.js";
import { hold, leavePile } from "./hand.js";
import { notices } from "./notices.js";
import { forgetOffers } from "./offers.js";
import { button, inTurn, say, showError, shownError } from "./panel.js";
import { tr } from "./words.js";

let asking = new AbortController();
export const onShow = { hint: null }; // The hint is null unless the answer on show has a move.

export function forgetAdvice() {
  asking.abort();
  onShow.hint = null;
  table.markCards([]);
  forgetOffers();
}

export function ask(question, body, onAnswer) {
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
