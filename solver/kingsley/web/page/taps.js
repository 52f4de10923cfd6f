// A tap counts only for what the player saw under the finger. The first of a double tap often changes that.

import { era } from "./panel.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 24;
const CONTROLS = "button, label, input, select, textarea, summary, .pile";

let lastKeyTime = 0;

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

/** A browser loses a mouse click whose target is drawn anew while it is pressed, as when an answer arrives just then. */
function isClickLost(press, release) {
  const control = release.target.closest(CONTROLS);
  const isOnSameControl = control && identityOf(control) === identityOf(press.control);
  return release.pointerType !== "touch" && release.button === 0 && !press.target.isConnected && isOnSameControl;
}

function ignore(tap) {
  tap.preventDefault();
  tap.stopPropagation();
}

export function watchTaps() {
  let first = null;
  let press = null;
  let wasClickMadeUp = false;
  const listen = (type, listener) => document.addEventListener(type, listener, true);
  listen("keydown", (key) => (lastKeyTime = key.timeStamp));
  listen("pointerdown", ({ target }) => {
    press = { era, target, control: target.closest(CONTROLS) };
    wasClickMadeUp = false;
  });
  listen("pointerup", (release) => {
    if (!press || !isClickLost(press, release)) return;
    const { clientX, clientY } = release;
    release.target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
    wasClickMadeUp = true;
  });
  listen("click", (tap) => {
    const pressed = press;
    press = null;
    if (tap.detail === 0) return; // It comes from a key.
    if (wasClickMadeUp) return ignore(tap); // Some browsers send one to what lies around the target.
    if (!pressed) return; // A label passes it on to its input.
    const isOutdated = pressed.era !== era && tap.target.closest("button, #table");
    if (isOutdated || isSlip(first, tap)) return ignore(tap);
    first = { tap, control: tap.target.closest(CONTROLS), controls: controlsInView() };
  });
}
