// Picking a card up and putting it down, by click, drag or key. The server has listed where each card may go.

import { game, mark, play, table } from "./game.js";
import { inTurn } from "./panel.js";
import { byId } from "./table.js";

const DRAG_PIXELS = 6;
const LEAST_OVERLAP = 0.3; // Of the card.

let held = null; // A pile's name.

const gesturesFrom = (source) => game.gestures.filter((gesture) => gesture.source === source); // Foundations first.
const gestureTo = (target) => gesturesFrom(held).find((gesture) => gesture.target === target);
const targets = () => gesturesFrom(held).map((gesture) => gesture.target);
const focus = (name) => table.piles[name].node.focus();
export const pileOf = (node) => node?.closest("[data-pile]")?.dataset.pile;
export const placeOf = (node) => [pileOf(node), Number(node.closest(".card")?.dataset.index)];
export const isHolding = () => held !== null;

export function hold(name) {
  held = gesturesFrom(name).length ? name : null;
  mark("movable", game.gestures.map((gesture) => gesture.source));
  mark("held", [held]);
  mark("lit", targets());
  mark("prepared", targets().filter((target) => gestureTo(target).moves.length > 1));
  if (held) mark("hinted", []);
}

export async function choose(name) {
  const gesture = name === "s" || name === held ? gesturesFrom(name)[0] : gestureTo(name);
  if (gesture) await play(gesture);
  else hold(name);
}

/** Picks up from the next pile whose name begins like this. */
export function pickUp(start) {
  const names = Object.keys(table.piles).filter((name) => name.startsWith(start) && gesturesFrom(name).length);
  hold(names[(names.indexOf(held) + 1) % names.length]);
  if (held) focus(targets()[0]);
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

/** The pile that a dragged card covers most, if that is lit and the card is well on it. */
function pileUnder(card) {
  const a = card.getBoundingClientRect();
  const overlap = (name) => {
    const b = table.piles[name].node.getBoundingClientRect();
    const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return Math.max(0, width) * (Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  };
  const [name] = Object.keys(table.piles).sort((one, other) => overlap(other) - overlap(one));
  return targets().includes(name) && overlap(name) > LEAST_OVERLAP * a.width * a.height && name;
}

/** `onClick` gets every press that does not become a drag. */
export function watchPointer(onClick) {
  const root = byId("table");
  let press = null;
  let dragged = null;
  root.onpointerdown = (event) => {
    dragged = null;
    press = event.button === 0 && event.target.matches(".movable:not(.stock) .card:last-child") ? event : null;
  };
  document.onpointermove = (event) => {
    if (!press?.target.isConnected) return;
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!dragged && Math.hypot(x, y) < DRAG_PIXELS) return;
    if (!dragged) hold(pileOf(press.target));
    dragged = press.target;
    dragged.style.translate = `${x}px ${y}px`;
  };
  document.onpointerup = document.onpointercancel = (event) => {
    const card = press && dragged;
    press = null;
    if (!card) return;
    const target = event.type === "pointerup" && pileUnder(card);
    inTurn(() => (target ? choose(target) : hold(null)));
    inTurn(() => card.style.removeProperty("translate"));
  };
  root.onclick = ({ target }) => {
    const place = placeOf(target);
    if (!dragged) inTurn(() => onClick(place));
    dragged = null;
  };
}
