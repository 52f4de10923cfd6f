// The cards of a followed game: the pad of ranks, and corrections.

import { forgetAdvice } from "./asking.js";
import { announce } from "./announcer.js";
import { RANK_FACES, byId, cardsOf, chipOf, element, faceOf, inSentence, nameOf, prose } from "./cards.js";
import { change, game, table } from "./game.js";
import { hold } from "./hand.js";
import { notices } from "./notices.js";
import { button, row, say } from "./panel.js";
import { tr } from "./words.js";

const RANK_KEYS = { 1: "A", 0: "T", ...Object.fromEntries(Object.entries(RANK_FACES).map(([rank, face]) => [face, rank])) };
const NEIGHBOURS = 2; // On each side of a card that is corrected low in the waste.

let corrected = null; // The place of a card that is being corrected.
let isInserting = false; // The rank that she gives is that of a card which she skipped before the corrected one.
let isChoosing = false;
let swappedFor = null; // The rank that the corrected card should have, while none of that rank is left.
let beforeOne = null; // What the last card replaced, if it came from the key 1, which may be the start of 10.

export const wantedPlace = () => corrected ?? game.wanted;
export const choosesCard = () => isChoosing;
const cardAt = ([pile, index]) => cardsOf(table.frame, pile)[index];

export function rankFor(key) {
  const rank = RANK_KEYS[key.toUpperCase()] ?? key.toUpperCase();
  return game.left.some(([each]) => each === rank) ? rank : null;
}

export const takesRank = (key) => (isChoosing ? corrected : wantedPlace() || (key === "0" && beforeOne));

const isLeft = (rank) => game.left.every(([each, left]) => each !== rank || left > 0);

export async function typeKey(key) {
  if (key === "0" && beforeOne) return makeAceATen(beforeOne);
  const before = { rank: isInserting ? "?" : cardAt(wantedPlace())[0], corrected: !isInserting && corrected };
  beforeOne = null;
  beforeOne = (await enter(rankFor(key))) && key === "1" ? before : null;
  if (beforeOne && wantedPlace()) showPad(tr("A 0 now makes that ace a 10."));
}

/** She never meant the ace, so it goes even if no ten is left. */
async function makeAceATen(before) {
  if (isLeft("T")) return change("amend", { rank: "T" });
  if (!(await change("amend", { rank: before.rank }))) return;
  if (before.corrected) startCorrecting(before.corrected);
  await enter("T");
}

/** Returns whether the card was entered. */
async function enter(rank) {
  if (!wantedPlace()) return false;
  const [pile, index] = wantedPlace();
  if (isInserting) return rank !== "?" && change("insert", { pile, index, rank });
  if (!corrected || isLeft(rank) || cardAt(corrected)[0] === rank) return change("enter", { pile, index, rank });
  swappedFor = rank;
  const names = { rank: inSentence(rank) };
  askForCard(tr("Every {rank} is shown already. Choose the {rank} that is wrong, and the two change places.", names));
  return false;
}

export async function erase() {
  if (corrected) await enter("?");
  else if (!isChoosing) await change("retract");
}

export function stopCorrecting() {
  [corrected, isInserting, isChoosing, swappedFor, beforeOne] = [null, false, false, null, null];
  document.body.classList.remove("correcting");
  byId("table").querySelector(".wanted")?.classList.remove("wanted");
}

export function startCorrecting(place = null) {
  stopCorrecting();
  forgetAdvice();
  hold(null);
  corrected = place;
  if (place) showPad();
  else askForCard(tr("Choose the card that is wrong, or the one that came after a skipped card. For a wrong move, use Undo."));
}

/** It applies while a card is being corrected. */
export function toggleInserting() {
  if (!corrected || isChoosing) return;
  isInserting = !isInserting;
  showPad();
}

function askForCard(words) {
  isChoosing = true;
  document.body.classList.add("correcting");
  say(prose("p", "reason", words), row(button("", showCardsToChoose, tr("Choose from a list"))));
}

/** Takes the card to correct, or the one to swap it with. Returns whether the place holds such a card. */
export async function choose(place) {
  const [pile, index] = place;
  if (!(pile && pile !== "s" && index >= 0)) return false;
  if (swappedFor) {
    if (cardAt(place)[0] !== swappedFor) throw new Error(tr("That card is no {rank}.", { rank: inSentence(swappedFor) }));
    await change("swap", { pile: corrected[0], index: corrected[1], other_pile: pile, other_index: index });
  } else {
    startCorrecting(place);
  }
  return true;
}

/** For choosing a card by the keyboard. */
export function moveFocus(step) {
  const cards = [...byId("table").querySelectorAll(".fan .card, .pile:not(.stock) .card:last-child")];
  const now = cards.indexOf(document.activeElement);
  const next = cards.at((now < 0 && step < 0 ? step : now + step) % cards.length);
  Object.assign(next, { tabIndex: -1 }).focus();
  announce(`${next.closest(".pile").title}, ${nameOf(next.dataset.card)}`);
}

/** From its top card down. In a followed game, each card can be chosen. */
function listOf(pile) {
  const cards = cardsOf(table.frame, pile).map((card, index) => {
    const pick = () => {
      byId("waste").close();
      return choose([pile, index]);
    };
    return game.is_followed && !game.trial ? button("", pick, chipOf(card)) : chipOf(card);
  });
  return element("div", "buttons", ...(cards.length ? cards.reverse() : [tr("It is empty.")]));
}

function showList(title, ...parts) {
  byId("waste-title").textContent = title;
  byId("waste-cards").replaceChildren(...parts);
  byId("waste").showModal();
}

export const showWaste = () => showList(tr("The waste, from the top"), listOf("w"));

/** Covered cards are out of sight in the waste, and narrow in a fan. */
function showCardsToChoose() {
  const piles = ["w", ...Object.keys(table.piles).filter((name) => table.isFan(name))];
  const lists = piles.flatMap((pile) => [element("small", "", game.layout.titles[pile]), listOf(pile)]);
  showList(tr("Each pile, from the top"), ...lists);
}

export function showPad(remark) {
  const [pile, index] = wantedPlace();
  table.piles[pile].cards.querySelector(`[data-index="${index}"]`)?.classList.toggle("wanted", !depthInWaste());
  const keys = game.left.map(([rank, left]) => {
    const key = button("", () => enter(rank), faceOf(rank));
    key.ariaLabel = [nameOf(rank), tr("{count} left", { count: left })].join(", ");
    Object.assign(key.dataset, { rank, left }, corrected ? {} : { repeats: rank });
    return key;
  });
  const back = button("erase", erase, "⌫");
  if (!corrected) back.dataset.repeats = "erase";
  back.ariaLabel = back.title = corrected ? tr("Make this card unknown") : tr("Take back the last card");
  const asked = prose("p", "reason", question());
  asked.append(depthInWaste() ? wasteAround(index) : "", element("span", "refill", remark ?? ""));
  back.disabled = isInserting;
  const other = isInserting ? tr("No, this card is wrong") : tr("I skipped a card before it");
  const canInsert = corrected && pile[0] !== "f" && cardAt(corrected) !== "?";
  say(...notices(), asked, canInsert && button("skipped", toggleInserting, other), element("div", "pad", ...keys, back));
}

/** How many cards cover the wanted one, if that lies in the waste. */
function depthInWaste() {
  const [pile, index] = wantedPlace();
  return pile === "w" ? cardsOf(table.frame, "w").length - 1 - index : 0;
}

function question() {
  const [pile, index] = wantedPlace();
  const [depth, where] = [depthInWaste(), game.layout.phrases[pile]];
  if (isInserting) return tr("Which card came just before the {card}?", { card: inSentence(cardAt(corrected)) });
  if (depth) return tr("What should card {number} from the top of the waste be?", { number: depth + 1 });
  if (corrected) return tr("What should the {card} in {where} be?", { card: inSentence(cardAt(corrected)), where });
  if (pile[0] === "r") return tr("What is card {number} of {where}, from the bottom?", { number: index + 1, where });
  return tr("What is the card in {where}?", { where });
}

/** From the top, as the dialog lists it. */
function wasteAround(index) {
  const chips = cardsOf(table.frame, "w").map(chipOf);
  chips[index].classList.add("wanted");
  return element("span", "around", ...chips.slice(Math.max(index - NEIGHBOURS, 0), index + NEIGHBOURS + 1).reverse());
}
