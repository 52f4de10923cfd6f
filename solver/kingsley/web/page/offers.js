// Suggested moves: their buttons, their steps, and their marks on the table.

import { drawArrows } from "./arrows.js";
import { chipOf, element, spoken } from "./cards.js";
import { game, mark, play } from "./game.js";
import { isHolding, pileOf } from "./hand.js";
import { button, showWhetherMore } from "./panel.js";
import { tr } from "./words.js";

let buttons = new Map(); // The hint first.
let pointedAt = null;

export function forgetOffers() {
  [buttons, pointedAt] = [new Map(), null];
  showMarks();
}

/** The suggestion that Enter plays: none while a card is held or a pile has the focus. */
export function markedOffer() {
  const offers = [...buttons.keys()];
  const focused = offers.find((offer) => buttons.get(offer) === document.activeElement);
  const byDefault = pileOf(document.activeElement) ? null : offers[0];
  return isHolding() ? null : (pointedAt ?? focused ?? byDefault);
}

/** What is left of an offer after these moves, if they are its first ones. */
export function restOf(offer, made) {
  if (made.length >= offer.moves.length || made.some((move, index) => move !== offer.moves[index])) return null;
  const done = (offer.done ?? 0) + made.length;
  return { ...offer, moves: offer.moves.slice(made.length), steps: offer.steps.slice(made.length), done };
}

const firstNumber = ({ steps, done = 0 }) => (steps.length + done > 1 ? done + 1 : 0);

/** The arrows stay while she holds a card, so that she can follow them by hand. */
function showMarks() {
  const marked = markedOffer();
  const [drawn = { steps: [] }] = marked ? [marked] : buttons.keys();
  mark("hinted", marked ? [marked.steps[0].source, marked.steps[0].target] : []);
  drawArrows(drawn.steps, "", firstNumber(drawn));
  for (const [offer, node] of buttons) node.classList.toggle("main", offer === marked);
}

function pointAt(offer) {
  pointedAt = offer;
  if (buttons.size) showMarks();
}
document.addEventListener("focusin", () => pointAt(null));

/** Returns the element for the panel. On a small screen it shows the hint and its next step, and a button for the rest. */
export function showOffers(offers, reason) {
  buttons = new Map(offers.map((offer) => [offer, offerButton(offer)]));
  showMarks();
  const [[hint], [first, ...others]] = [offers, buttons.values()];
  const steps = firstNumber(hint) && hint.steps.length > 1 ? hint.steps.map((_, index) => stepButton(hint, index)) : [];
  const folded = others.length + Math.max(steps.length - 1, 0);
  const more = button("more", () => {
    more.ariaExpanded = more.ariaExpanded !== "true";
    showWhetherMore();
  }, `+${folded}`);
  Object.assign(more, { ariaExpanded: false, ariaLabel: tr("{count} more", { count: folded }) });
  const rest = [element("div", "steps", ...steps), reason ?? "", element("div", "others", ...others)];
  return element("div", "offers", first, folded ? more : "", ...rest);
}

function route({ source, target, card }) {
  const { titles } = game.layout;
  return card ? `${titles[source]} → ${titles[target]}` : tr("Turn the stock");
}

function offerButton(offer) {
  const steps = offer.steps.length > 1 ? " · " + tr("{count} steps", { count: offer.steps.length }) : "";
  const words = element("span", "", route(offer), element("small", "", offer.caption + steps));
  const playIfOnOffer = () => buttons.has(offer) && play(offer); // An earlier input may have changed the table.
  const node = button("offer", playIfOnOffer, offer.card ? chipOf(offer.card) : "", words);
  node.ariaLabel = spoken(`${offer.steps.map((step) => step.text).join(" ")} (${offer.caption})`);
  node.onpointermove = () => buttons.has(offer) && offer !== pointedAt && pointAt(offer); // Not a resting pointer.
  node.onpointerleave = () => pointAt(null);
  return node;
}

/** It plays the steps up to its own. */
function stepButton(offer, index) {
  const [step, number] = [offer.steps[index], firstNumber(offer) + index];
  const playUpToIt = () => buttons.has(offer) && play({ moves: offer.moves.slice(0, index + 1) });
  const node = button("step", playUpToIt, element("b", "", number), step.card ? chipOf(step.card) : "", route(step));
  node.ariaLabel = tr("Step {number}: {move}", { number, move: spoken(step.text) });
  return node;
}
