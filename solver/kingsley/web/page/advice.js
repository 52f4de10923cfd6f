// Asking the solver, and showing its answers. The game can go on while it thinks.

import { answerTo } from "./api.js";
import { catchUp, change, focusTable, game, mark, play, table } from "./game.js";
import { hold, isHolding, pileOf } from "./hand.js";
import { notices } from "./notices.js";
import { button, inTurn, say, showError, shownError } from "./panel.js";
import { chipOf, drawExplanation, element, withFaces } from "./table.js";

let asking = new AbortController();
let buttons = new Map(); // Of the suggested moves, the hint first.
let pointedAt = null;

export function forgetAdvice() {
  asking.abort();
  [buttons, pointedAt] = [new Map(), null];
  table.markCards([]);
  showMarks();
}

/** The suggestion that Enter plays: none while a card is held or a pile has the focus. */
export function markedOffer() {
  const offers = [...buttons.keys()];
  const focused = offers.find((offer) => buttons.get(offer) === document.activeElement);
  const byDefault = pileOf(document.activeElement) ? null : offers[0];
  return isHolding() ? null : (pointedAt ?? focused ?? byDefault);
}

function showMarks() {
  const marked = markedOffer();
  mark("hinted", marked ? [marked.source, marked.target] : []);
  for (const [offer, node] of buttons) node.classList.toggle("main", offer === marked);
}

function pointAt(offer) {
  pointedAt = offer;
  if (buttons.size) showMarks();
}
document.addEventListener("focusin", () => pointAt(null));

function makeWayForAdvice() {
  forgetAdvice();
  hold(null);
  shownError()?.remove(); // One that comes later must outlast the answer.
  if (pileOf(document.activeElement)) focusTable();
}

export function ask(question) {
  makeWayForAdvice();
  asking = new AbortController();
  const { signal } = asking;
  const progress = element("p");
  const cancel = () => {
    forgetAdvice();
    say(element("p", "", "Cancelled."));
  };
  const controls = [element("progress"), button("", cancel, "Cancel")];
  const showProgress = (text) => {
    if (!progress.isConnected) say(shownError(), ...notices(), progress, ...controls);
    progress.textContent = text;
  };
  const fail = (error) => {
    if (error.isOutdated) return inTurn(() => catchUp(true));
    say();
    showError(error);
  };
  const path = `games/${game.id}/ask/${question}`;
  answerTo(path, {}, signal, showProgress, game.version).then((answer) => answer && show(answer), fail);
}

export const reviewButton = () => button("main", () => ask("review"), "Review the game");

function show({ text, offers = [], retry, explanation, marks = [], is_lost: isLost, is_winnable: isWinnable }) {
  const [hinted] = offers;
  buttons = new Map(offers.map((offer) => [offer, offerButton(offer)]));
  showMarks();
  table.markCards(marks);
  const steps = [
    isLost && game.moves > 0 && reviewButton(),
    isWinnable && button("", () => ask("peeking-hint"), "Show me a winning move"),
    retry && button("main", () => tryAgain(retry), `Try move ${retry.moves + 1} again`),
  ].filter(Boolean);
  const transfers = hinted?.moves.length > 1 ? `First ${hinted.moves.slice(0, -1).join(", ")}. ` : "";
  const reason = element("p", retry ? "reason review" : "reason", transfers + withFaces(text));
  const choices = offers.length > 0 && element("div", "offers", ...buttons.values());
  const next = steps.length > 0 && element("div", "buttons", ...steps);
  const why = explanation && drawExplanation(explanation);
  say(shownError(), ...(retry ? [next, reason] : [...notices(), choices, reason, next]), why);
}

function offerButton(offer) {
  const label = (pile) => (pile === "w" ? "Waste" : pile.toUpperCase());
  const words = element("span", "", offer.card ? `${label(offer.source)} → ${label(offer.target)}` : "Turn the stock");
  words.append(element("small", "", offer.prospect.replace(/%$/, "% to win")));
  const playIfOnOffer = () => buttons.has(offer) && play(offer); // An earlier input may have changed the table.
  const node = button("offer", playIfOnOffer, offer.card ? chipOf(offer.card) : "", words);
  node.title = withFaces(offer.text);
  node.onpointermove = () => buttons.has(offer) && pointAt(offer); // A resting pointer marks nothing.
  node.onpointerleave = () => pointAt(null);
  return node;
}

async function tryAgain({ moves, offer }) {
  if (!(await change("rewind", { moves }))) return;
  makeWayForAdvice();
  show({ text: "The game can still be won from here. Redo brings back the moves that you made.", offers: [offer] });
}
