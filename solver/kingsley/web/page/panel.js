// The message beside the table, and the order in which the player's inputs take effect.

import { announce, announceShown } from "./announcer.js";
import { byId, element, prose, written } from "./cards.js";

let queue = Promise.resolve();
let waiting = 0;
export let era = 0; // It ends when the table changes by no act on this page.

export function enqueue(action) {
  waiting += 1;
  document.body.setAttribute("aria-busy", true);
  queue = queue.then(action).catch(showError).finally(() => document.body.setAttribute("aria-busy", --waiting > 0));
}

/** Each input waits for those before it, so that quick keys mean what they would if typed slowly. */
export function inTurn(action) {
  const madeIn = era;
  enqueue(() => madeIn === era && action());
}

/** For an input in a dialog. That covers the panel, so a failure is shown in `message`. */
export function inDialog(message, action) {
  inTurn(() => action().catch((error) => {
    Object.assign(message, { textContent: written(error.message), className: "error" });
    message.scrollIntoView({ block: "nearest" });
  }));
}

export const dropWaitingInputs = () => (era += 1);
export const isInputWaiting = () => waiting > 1;

export function say(...parts) {
  byId("message").replaceChildren(...parts.filter(Boolean));
  byId("message").scrollTop = 0;
  announceShown(byId("message"));
  showWhetherMore();
}

/** Above what the panel says already, in the place of the last of its kind. */
function sayFirst(kind, text) {
  byId("message").querySelector(`.${kind}`)?.remove();
  if (text) {
    byId("message").prepend(prose("p", kind, text));
    byId("message").scrollTop = 0;
    announce(text);
  }
  showWhetherMore();
}

export const shownError = () => byId("message").querySelector(".error");
export const showError = (error) => sayFirst("error", error.message);
export const remark = (text) => sayFirst("remark", text);

export function showWhetherMore() {
  const { scrollHeight, scrollTop, clientHeight } = byId("message");
  byId("below").hidden = scrollHeight - scrollTop - clientHeight < 6;
}
byId("message").onscroll = showWhetherMore;
new ResizeObserver(showWhetherMore).observe(byId("message"));
byId("below").onclick = () => byId("message").scrollBy(0, 0.8 * byId("message").clientHeight);

export const row = (...buttons) => element("div", "buttons", ...buttons.filter(Boolean));

/** Each fact is a name and a value. One that is not known is left out. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value !== null && value !== undefined);
  return element("dl", "facts", ...known.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value))));
}

export function button(className, action, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.onclick = () => inTurn(action);
  return node;
}
