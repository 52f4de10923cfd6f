// What a screen reader is told. It is a log, so that a hint does not cut off the move before it.

import { byId, element, spoken } from "./cards.js";

const KEPT = 6;

export function announce(text) {
  const log = byId("announcer");
  if (text) log.append(element("p", "", spoken(text)));
  while (log.children.length > KEPT) log.firstChild.remove();
}

const isForThisDevice = (node) => !node.matches(".by-touch, .with-a-mouse") || node.checkVisibility();

/** The sentences in a part of the page, and the move that it suggests. */
export function announceShown(root) {
  announce([...root.querySelectorAll("p, h2, dt, dd, .offer:first-child")].filter(isForThisDevice).map(wordsOf).join(" "));
}

function wordsOf(node) {
  if (!(node instanceof Element)) return node.textContent;
  const words = node.ariaLabel ?? [...node.childNodes].map(wordsOf).join("");
  return node.matches(".refill") ? ` ${words}` : words;
}
