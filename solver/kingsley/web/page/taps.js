// A tap counts only for what the player saw under the finger. The first of a double tap often changes that.

import { era } from "./panel.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 24;
const MADE_FOR_REPEATS = "#table, #undo, #redo, #earlier, #later";

/** `onIgnored` gets the target of each second tap that does not count. */
export function watchTaps(onIgnored) {
  let last = null;
  let pressedIn = era;
  document.addEventListener("pointerdown", () => (pressedIn = era), true);
  document.addEventListener("click", (event) => {
    if (event.detail === 0) return; // It comes from a key.
    const { timeStamp: time, clientX: x, clientY: y, target } = event;
    const zone = target.closest(MADE_FOR_REPEATS);
    const isSecond = last && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    const isStray = isSecond && !(zone && zone === last.zone);
    if (target.closest("button, #table") && (isStray || pressedIn !== era)) {
      event.preventDefault();
      event.stopPropagation();
      if (isStray) onIgnored(target);
    } else {
      last = { time, x, y, zone };
    }
  }, true);
}
