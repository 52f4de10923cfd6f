// The playing page: what it says after each change, and its buttons and keys.

import { ask, forgetAdvice, markedOffer, reviewButton } from "./advice.js";
import { request } from "./api.js";
import * as entering from "./entering.js";
import { change, focusTable, game, onChange, openGame, play, table } from "./game.js";
import * as hand from "./hand.js";
import { showNewGame } from "./new-game.js";
import { notices } from "./notices.js";
import { button, enqueue, inTurn, say } from "./panel.js";
import { byId, cardsOf, element, withFaces } from "./table.js";
import { watchTaps } from "./taps.js";

const DOUBLE_TAP = "A double tap counts once.";

const offerNewGame = () => showNewGame(game?.game, game?.rules);
const hintSetting = () => (game.is_followed ? "hints when following" : "hints when playing");

function describeTable() {
  byId("game-title").textContent = game.game_title;
  byId("details").textContent = `${game.title} · ${game.rules} rules · move ${game.moves}`;
  document.title = `${game.game_title} · ${game.title}`;
  byId("undo").disabled = game.moves === 0;
  byId("redo").disabled = !game.can_redo;
  byId("hint").disabled = byId("peek").disabled = game.won || game.wanted !== null;
  byId("peek").hidden = game.is_followed;
  byId("correct").hidden = !game.is_followed;
  byId("always-hint").checked = JSON.parse(localStorage.getItem(hintSetting())) ?? game.is_followed;
  for (const [name, { node }] of Object.entries(table.piles)) {
    const cards = cardsOf(table.frame, name);
    node.ariaLabel = `${node.title}, ${name === "s" ? `${cards.length} left` : withFaces(cards.at(-1) ?? "empty")}`;
  }
}

function prompt() {
  forgetAdvice();
  hand.hold(null);
  if (entering.wantedPlace()) return entering.showPad();
  const again = button(game.won ? "main" : "", offerNewGame, "New game");
  const victory = element("h2", "victory", "You won: every card is home.");
  if (game.won) return say(...notices(), victory, element("div", "buttons", again));
  const { text = "Click a card to see where it can go, or click the stock to turn one.", refill } = table.frame;
  if (game.is_over) {
    const stuck = element("p", "", "No card can go home, however the others are shifted.");
    say(...notices(), stuck, element("div", "buttons", reviewButton(), again));
  } else {
    say(...notices(), element("p", "", withFaces(text), element("span", "refill", withFaces(refill ?? ""))));
  }
  if (byId("always-hint").checked && !game.isCaughtUp) ask("hint"); // That would cancel the other tab's question.
}

function startAfresh() {
  entering.stopCorrecting();
  prompt();
}

function toggleCorrecting() {
  if (!game.is_followed || entering.choosesCard()) return startAfresh();
  entering.startCorrecting();
}

async function onTableClick(place) {
  if (entering.choosesCard()) return (await entering.choose(place)) || startAfresh();
  if (!entering.wantedPlace()) await hand.choose(place[0]);
}

/** Enter acts on whatever is marked. */
function onEnter() {
  if (entering.choosesCard()) return entering.choose(hand.placeOf(document.activeElement));
  return markedOffer() ? play(markedOffer()) : ifFreeToMove(hand.chooseFocused)();
}

const ifFreeToMove = (action) => () => entering.choosesCard() || entering.wantedPlace() || action();
const moveFocus = (step) => () => (entering.choosesCard() ? entering : hand).moveFocus(step);

function askFor(question) {
  entering.stopCorrecting();
  if (game.wanted) return prompt();
  ask(question);
}

const undo = () => change("undo");
const redo = () => game.can_redo && change("redo");
const KEYS = {
  u: undo,
  y: redo,
  c: toggleCorrecting,
  escape: startAfresh,
  backspace: () => game.is_followed && entering.erase(),
  h: () => askFor("hint"),
  p: () => askFor("peek"),
  " ": ifFreeToMove(() => hand.choose("s")),
  enter: onEnter,
  arrowleft: moveFocus(-1),
  arrowup: moveFocus(-1),
  arrowright: moveFocus(1),
  arrowdown: moveFocus(1),
  ...Object.fromEntries([..."wrf"].map((key) => [key, ifFreeToMove(() => hand.pickUp(key))])),
  ...Object.fromEntries([..."123456"].map((key) => [key, ifFreeToMove(() => hand.pickUp(`t${key}`))])),
};

let isTabbing = false; // If not, a button has the focus only because it was clicked, and keys are not meant for it.
document.addEventListener("pointerdown", () => (isTabbing = false));
document.onkeydown = document.onkeyup = (event) => {
  const [key, hasControl] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  isTabbing ||= key === "tab";
  const pressed = { " ": "button", enter: "button:not(.offer)" }[key];
  const isForButton = isTabbing && pressed && event.target.matches(pressed);
  if (!game || document.querySelector("dialog[open]") || event.altKey || isForButton) return;
  const action = hasControl ? { z: event.shiftKey ? redo : undo, y: redo }[key] : KEYS[key];
  const isRank = !hasControl && game.is_followed && entering.rankFor(key);
  if (!action && !isRank) return;
  event.preventDefault();
  const mayRepeat = key.startsWith("arrow") || action === undo || action === redo;
  if (event.type === "keyup" || (event.repeat && !mayRepeat)) return;
  inTurn(() => (isRank && entering.takesRank(key) ? entering.typeKey(key) : action?.()));
};
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", focusTable);

const BUTTONS = {
  undo,
  redo,
  hint: KEYS.h,
  peek: KEYS.p,
  correct: toggleCorrecting,
  review: () => askFor("review"),
  restart: () => change("rewind", { moves: 0 }),
  save: () => Object.assign(element("a"), { href: `api/games/${game.id}/file`, download: "" }).click(),
  "show-waste": entering.showWaste,
  "open-new": offerNewGame,
  "open-menu": () => (game ? byId("menu").showModal() : offerNewGame()),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = () => inTurn(action);
byId("always-hint").onchange = ({ target }) => {
  localStorage.setItem(hintSetting(), target.checked);
  inTurn(startAfresh);
};

async function followAddress() {
  const [id, ...variant] = location.hash.slice(1).split("/");
  if (!game) say(button("main", offerNewGame, "New game"));
  const wanted = id || (await request("choices")).latest;
  await (wanted && wanted !== "new" ? openGame(wanted) : showNewGame(...variant));
}

onChange(describeTable);
onChange(startAfresh);
hand.watchPointer(onTableClick);
watchTaps((target) => {
  if (target.closest(".pad")) inTurn(() => byId("message").querySelector(".pad") && entering.showPad(DOUBLE_TAP));
});
onhashchange = () => enqueue(followAddress);
enqueue(followAddress);
