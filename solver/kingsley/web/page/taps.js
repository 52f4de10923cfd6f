// A tap counts only for what the player saw under the finger. The first of a double tap often changes that.

import { era } from "./panel.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 24;
const LONGEST_PRESS_MS = 250;
const CONTROLS = "button, label, input, select, textarea, summary, .pile";

let lastKeyTime = 0;
let release = null;

/** Whether two taps are so near in time and place, with no key between, that she may have meant them as one. */
export const isDoubleTap = (first, second) => Boolean(first)
  && lastKeyTime < first.timeStamp
  && second.timeStamp - first.timeStamp < DOUBLE_TAP_MS
  && Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS;

/** It stays the same when a control is drawn anew. A key that can be pressed again and again has `data-repeats`. */
const identityOf = (control) => control?.dataset.repeats ?? control;

/** Where each control lies that can be tapped now. */
function controlsInView() {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const controls = [...scope.querySelectorAll(CONTROLS)];
  return new Map(controls.map((control) => [identityOf(control), control.getBoundingClientRect()]));
}

const contains = (box, { clientX: x, clientY: y }) => (
  Boolean(box) && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom);

/** The second of two taps is a slip if its control has only just come there, or is a button that acts once. */
function isSlip(first, second) {
  const control = second.target.closest(CONTROLS);
  if (!control || !isDoubleTap(first?.tap, second)) return false;
  const wasThere = contains(first.controls.get(identityOf(control)), second);
  const isPressedAgain = control === first.control && control.matches("button:not([data-repeats])");
  return !wasThere || isPressedAgain;
}

/** A browser drops a click if its target is drawn anew while it is pressed, so drawing waits a moment for that. */
export const untilReleased = () => release;

function awaitRelease() {
  release = new Promise((resolve) => {
    setTimeout(resolve, LONGEST_PRESS_MS);
    document.addEventListener("pointerup", () => setTimeout(resolve), { once: true, capture: true });
  });
}

export function watchTaps() {
  let first = null;
  let press = null;
  document.addEventListener("pointerdown", () => (press = { era }), true);
  document.addEventListener("pointerdown", awaitRelease, true);
  document.addEventListener("keydown", (key) => (lastKeyTime = key.timeStamp), true);
  document.addEventListener("click", (tap) => {
    const pressed = press;
    press = null;
    if (!pressed || tap.detail === 0) return; // It comes from a key, or a label passes it on to its input.
    const isOutdated = pressed.era !== era && tap.target.closest("button, #table");
    if (isOutdated || isSlip(first, tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      first = { tap, control: tap.target.closest(CONTROLS), controls: controlsInView() };
    }
  }, true);
}
