// Picking a card up and putting it down, by click, drag or key. The server has listed where each card may go.

import { announce } from "./announcer.js";
import { byId, cardsOf, nameOf } from "./cards.js";
import { focusTable, game, mark, play, requestAsShown, table } from "./game.js";
import { inTurn, remark } from "./panel.js";
import { setting } from "./settings.js";
import { isDoubleTap } from "./taps.js";
import { listed, tr } from "./words.js";

const DRAG_PIXELS = 6;
const LEAST_OVERLAP = 0.3; // Of the card.

let held = null; // A pile's name.
let lastTap = null; // With the piles as they were before it.

const gesturesFrom = (source) => game.gestures.filter((gesture) => gesture.source === source); // Foundations first.
const gestureTo = (target) => gesturesFrom(held).find((gesture) => gesture.target === target);
const targets = () => gesturesFrom(held).map((gesture) => gesture.target);
const focus = (name) => table.piles[name].node.focus();
export const pileOf = (node) => node?.closest("[data-pile]")?.dataset.pile;
export const placeOf = (node) => [pileOf(node), Number(node.closest(".card")?.dataset.index)];
export const isHolding = () => held !== null;

const topCard = (name) => cardsOf(table.frame, name).at(-1);
const needsShifts = (target) => gestureTo(target).moves.length > 1;

export function hold(name) {
  const before = held;
  held = gesturesFrom(name).length ? name : null;
  mark("movable", game.gestures.map((gesture) => gesture.source));
  mark("held", [held]);
  mark("lit", targets());
  mark("prepared", targets().filter(needsShifts));
  labelPiles();
  if (!held || held === before) return;
  mark("hinted", []);
  remark(null);
  const { phrases, titles } = game.layout;
  const places = targets().map((pile) => (
    needsShifts(pile) ? tr("{pile}, after shifts between foundations", { pile: phrases[pile] }) : phrases[pile]));
  const names = { card: nameOf(topCard(held)), pile: titles[held], places: listed(places) };
  announce(tr("{pile}: {card} is picked up. It can go to {places}.", names));
}

/** For a screen reader. A fan is read from its top card down. */
function labelPiles() {
  for (const [name, { node }] of Object.entries(table.piles)) {
    const cards = cardsOf(table.frame, name);
    const seen = cards.slice(table.isFan(name) ? 0 : -1).map(nameOf).reverse().join(", ") || tr("empty");
    const role = name === held ? tr("picked up") : targets().includes(name) && tr("takes the card");
    const contents = name === "s" ? tr("{count} left", { count: cards.length }) : seen;
    node.ariaLabel = [node.title, role, contents].filter(Boolean).join(", ");
  }
}

/** So that Enter plays a suggested move. */
export const leavePile = () => pileOf(document.activeElement) && focusTable();

export function drop() {
  if (held) announce(tr("The card is put back."));
  hold(null);
}

async function sayWhyNot(question) {
  if (game.trial ? game.trial.is_decided : game.won) return;
  const { at, tried } = game.trial ?? {};
  const why = await requestAsShown("why", { ...question, at, tried });
  if (why) remark(why.text);
}

/**
 * `index` is that of the card that was tapped: NaN beside the cards, and none for a key, which means the top card.
 * A tap on a card that can move, in a pile that never takes one, is a change of mind and no mistake.
 */
export async function choose(name, index) {
  if (!name) return drop();
  const top = cardsOf(table.frame, name).length - 1;
  const missesTopCard = table.isFan(name) && top >= 0 && index !== undefined && index !== top;
  const isTappedAgain = name === held && !missesTopCard;
  const gesture = name === "s" || isTappedAgain ? gesturesFrom(name)[0] : gestureTo(name);
  if (gesture) return play(gesture);
  const source = held;
  const isMisplacing = source && source !== name && /^[ft]/.test(name);
  const isOneTap = index === top && setting("one tap") && !isMisplacing;
  const wayHome = isOneTap && gesturesFrom(name).find((each) => each.is_plain);
  if (wayHome) return play(wayHome);
  if (missesTopCard) drop();
  else hold(name);
  if (isMisplacing) await sayWhyNot({ source, target: name });
  else if (missesTopCard && index < top) await sayWhyNot({ source: name, is_covered: true });
  else if (!held && !missesTopCard) await sayWhyNot({ source: name });
}

/** Picks up from the next pile whose name begins like this. */
export async function pickUp(start) {
  const all = Object.keys(table.piles).filter((name) => name.startsWith(start));
  const names = all.filter((name) => gesturesFrom(name).length);
  hold(names[(names.indexOf(held) + 1) % names.length]);
  if (held) focus(targets()[0]);
  else if (all.length) await sayWhyNot({ source: all.find(topCard) ?? all[0] });
}

export async function chooseFocused() {
  const name = pileOf(document.activeElement);
  if (name || held) await choose(name ?? held);
  if (held) focus(targets()[0]);
}

/** Among the places that are lit, or else among all. */
export function moveFocus(step) {
  const names = held ? targets() : Object.keys(table.piles);
  focus(names.at((names.indexOf(pileOf(document.activeElement)) + step) % names.length));
}

/** The pile that a dragged card covers most, if the card is well on it. */
function pileUnder(card) {
  const a = card.getBoundingClientRect();
  const overlap = (name) => {
    const b = table.piles[name].node.getBoundingClientRect();
    const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return Math.max(0, width) * (Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  };
  const [name] = Object.keys(table.piles).sort((one, other) => overlap(other) - overlap(one));
  return overlap(name) > LEAST_OVERLAP * a.width * a.height && name;
}

async function putDown(source, target) {
  if (target && held === source && gestureTo(target)) return play(gestureTo(target));
  const isStuck = gesturesFrom(source).length === 0;
  drop();
  if (target && target !== source) await sayWhyNot({ source, target });
  else if (isStuck) await sayWhyNot({ source });
}

/** Whether the first of a double tap has changed the pile, so that the second is on a card that she had not seen there. */
function isOnChangedPile(tap, name) {
  const { piles } = table.frame;
  const hasChanged = name !== "s" && piles[name] !== lastTap?.piles[name];
  if (tap.detail > 0 && isDoubleTap(lastTap?.tap, tap) && hasChanged) return true;
  lastTap = { tap, piles };
  return false;
}

/** `onClick` gets every press that does not become a drag. */
export function watchPointer(onClick, mayDrag) {
  const root = byId("table");
  let press = null;
  let dragged = null;
  root.onpointerdown = (event) => {
    dragged = null;
    const isOnCard = event.target.matches(".pile:not(.stock) .card");
    press = event.button === 0 && isOnCard && mayDrag() ? event : null;
  };
  document.onpointermove = (event) => {
    if (!press?.target.isConnected) return;
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!dragged && Math.hypot(x, y) < DRAG_PIXELS) return;
    if (!press.target.matches(":last-child")) {
      const source = pileOf(press.target);
      [dragged, press] = [press.target, null]; // Its release is then no click.
      inTurn(drop);
      inTurn(() => sayWhyNot({ source, is_covered: true }));
      return;
    }
    if (!dragged) hold(pileOf(press.target));
    dragged = press.target;
    Object.assign(dragged.style, { translate: `${x}px ${y}px`, zIndex: 8 });
  };
  document.onpointerup = document.onpointercancel = (event) => {
    const card = press && dragged;
    press = null;
    if (!card) return;
    const [source, target] = [pileOf(card), event.type === "pointerup" && pileUnder(card)];
    inTurn(() => (source ? putDown(source, target) : drop()));
    inTurn(() => Object.assign(card.style, { translate: "", zIndex: "" }));
  };
  root.onclick = (tap) => {
    const [name, index] = placeOf(tap.target);
    const isOnWholePile = tap.detail === 0 && Number.isNaN(index); // As a screen reader clicks.
    if (!dragged) inTurn(() => isOnChangedPile(tap, name) || onClick([name, isOnWholePile ? undefined : index]));
    dragged = null;
  };
}
