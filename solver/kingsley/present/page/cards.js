// Cards as they are drawn, written and spoken.

import { tr } from "./words.js";

// The variation selector keeps phones from drawing a suit as an emoji.
const SUITS = { C: "♣\ufe0e", S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e" };
const SUIT_NAMES = { C: tr("clubs"), S: tr("spades"), H: tr("hearts"), D: tr("diamonds") };
const byRank = (words) => Object.fromEntries(words.split(" ").map((word, index) => ["A23456789TJQK"[index], word]));
export const RANK_FACES = byRank(tr("A 2 3 4 5 6 7 8 9 10 J Q K"));
const RANK_NAMES = byRank(tr("ace 2 3 4 5 6 7 8 9 10 jack queen king"));
const IN_A_SENTENCE = /\u2068([2-9TJQKA?][CSHD]?)\u2069/; // As the server marks a card.

export const byId = (id) => document.getElementById(id);
export const cardsOf = (frame, name) => frame.piles[name].split(" ").filter(Boolean);
const colorOf = (card) => (/[HD]$/.test(card) ? "red" : "black");

export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export const faceOf = ([rank, suit]) => (RANK_FACES[rank] ?? rank) + (SUITS[suit] ?? "");

export function nameOf([rank, suit]) {
  if (!RANK_NAMES[rank]) return tr("an unseen card");
  return suit ? tr("{rank} of {suit}", { rank: RANK_NAMES[rank], suit: SUIT_NAMES[suit] }) : RANK_NAMES[rank];
}

export function chipOf(card) {
  return Object.assign(element("span", `chip ${colorOf(card)}`, faceOf(card)), { role: "img", ariaLabel: nameOf(card) });
}

export const inSentence = (card) => `\u2068${card}\u2069`;
const withCardsAs = (draw, text) => text.split(IN_A_SENTENCE).map((part, index) => (index % 2 ? draw(part) : part));
export const written = (text) => withCardsAs(faceOf, text).join("");
export const spoken = (text) => withCardsAs(nameOf, text).join("");

/** Sentences as an element, with the cards that they name drawn in them. */
export const prose = (tag, className, text) => element(tag, `prose ${className}`, ...withCardsAs(chipOf, text ?? ""));

export function drawCard(card, isFaceDown) {
  if (isFaceDown) return element("div", "card back");
  const node = element("div", `card ${colorOf(card)}`, element("b", card[0] === "T" ? "ten" : "", faceOf(card[0])));
  Object.assign(node.dataset, { card, suit: SUITS[card[1]] ?? "" });
  return node;
}
