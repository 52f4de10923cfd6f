// The message beside the table, and the order in which the player's inputs take effect.

import { byId, element } from "./table.js";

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

export const dropWaitingInputs = () => (era += 1);
export const isInputWaiting = () => waiting > 1;

export function say(...parts) {
  byId("message").replaceChildren(...parts.filter(Boolean));
  byId("message").scrollTop = 0;
}

export const shownError = () => byId("message").querySelector(".error");

export function showError(error) {
  shownError()?.remove();
  say(element("p", "error", error.message), ...byId("message").children);
}

export function button(className, action, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.onclick = () => inTurn(action);
  return node;
}
