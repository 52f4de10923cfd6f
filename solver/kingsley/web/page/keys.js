// The keyboard: which keys are for the game, and which for a button or a dialog.

import * as entering from "./entering.js";
import { game } from "./game.js";
import { inTurn } from "./panel.js";

const REPEATING = /^(arrow.*|u|y|z)$/;

/** The top row of a French keyboard gives digits only with Shift. */
const keyOf = ({ code, key }) => (/^Digit\d$/.test(code) ? code.at(-1) : key.toLowerCase());

/** `actionOf` gets a key's name, such as "h" or "ctrl+z". */
export function watchKeys(actionOf) {
  let isTabbing = false; // If not, a button has the focus only because it was clicked, and keys are not meant for it.
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.onkeydown = document.onkeyup = (event) => {
    const [key, hasControl] = [keyOf(event), event.ctrlKey || event.metaKey];
    isTabbing ||= key === "tab";
    const pressed = { " ": "button", enter: "button:not(.offer)" }[key];
    const isForButton = isTabbing && pressed && event.target.matches(pressed);
    const isForOther = key.startsWith("arrow") && event.target.matches(isTabbing ? "#moment, #message" : "#moment");
    if (!game || document.querySelector("dialog[open]") || event.altKey || isForButton || isForOther) return;
    const action = actionOf(hasControl ? `ctrl+${event.shiftKey ? "shift+" : ""}${key}` : key);
    const isRank = !hasControl && game.is_followed && entering.rankFor(key);
    if (!action && !isRank) return;
    event.preventDefault();
    if (event.type === "keyup" || (event.repeat && !REPEATING.test(key))) return;
    inTurn(() => (isRank && entering.takesRank(key) ? entering.typeKey(key) : action?.()));
  };
}
