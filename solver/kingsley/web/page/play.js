// The playing page: what it says after each change, and its buttons and keys.

import { describeGame } from "./about.js";
import { askForAdvice, restOfHint } from "./advice.js";
import { forgetAdvice } from "./asking.js";
import { announce } from "./announcer.js";
import { request } from "./api.js";
import { showCalendar } from "./calendar.js";
import { byId, element, prose } from "./cards.js";
import { dealAgain, loss, restart, win } from "./endings.js";
import * as entering from "./entering.js";
import { change, finish, focusTable, game, onChange, openGame, play } from "./game.js";
import * as hand from "./hand.js";
import { download, keepLanguage } from "./host.js";
import { watchKeys } from "./keys.js";
import { showLessons } from "./lessons.js";
import { beginLinkedDeal } from "./links.js";
import { showGames } from "./my-games.js";
import { keepForm, restoreForm, showNewGame } from "./new-game.js";
import { notices } from "./notices.js";
import { markedOffer } from "./offers.js";
import { button, enqueue, inTurn, row, say } from "./panel.js";
import { showRecord } from "./record.js";
import * as review from "./review.js";
import { keepSetting, setting } from "./settings.js";
import { watchTaps } from "./taps.js";
import { tr } from "./words.js";

const offerNewGame = () => showNewGame(game?.game, game?.rules);
const hintSetting = () => (game.is_followed ? "hints when following" : "hints when playing");

function enableTools() {
  byId("undo").disabled = game.moves === 0;
  byId("redo").disabled = !game.can_redo;
  byId("hint").disabled = byId("peek").disabled = game.won || game.wanted !== null;
  byId("peek").hidden = game.is_followed;
  byId("correct").hidden = !game.is_followed;
}

/** `action` is what changed the table, if anything did. */
function prompt(action) {
  const showRestOfHint = action === "play" && restOfHint();
  entering.stopCorrecting();
  forgetAdvice();
  hand.hold(null);
  if (review.isReviewing() && (game.trial || action === "return")) return review.showReview();
  review.endReview();
  if (action === "undo") announce(tr("Undone. The game is at move {number}.", { number: game.moves }));
  if (entering.wantedPlace()) return entering.showPad();
  if (showRestOfHint) return showRestOfHint();
  say(...notices(), ...news());
  const hasEnded = game.won || game.is_over || game.is_lost;
  // After another tab's move, that would cancel the other tab's question.
  if (setting(hintSetting()) && !(hasEnded || game.isCaughtUp || game.finish.length)) askForAdvice("hint");
}

function news() {
  if (game.won) return [win()];
  if (game.is_over) return [loss(element("p", "reason", tr("No card can go home, however the others are shifted.")))];
  if (game.is_lost) return [loss(element("p", "reason", tr("You can play on, but no way of playing wins it now.")))];
  const finishing = game.finish.length > 0 && row(button("main", finish, tr("Send all the cards home")));
  const { text, refill } = game.frames.at(-1);
  if (text) return [prose("p", "", text), refill && prose("p", "refill", refill), finishing];
  const start = [
    element("p", "reason with-a-mouse", tr("Click a card to move it, or click the stock to turn one.")),
    element("p", "reason by-touch", tr("Tap a card to move it, or tap the stock to turn one.")),
  ];
  return [...start, finishing || row(button("", () => showLessons(game), tr("How to play")))];
}

function onEscape() {
  if (hand.isHolding()) hand.drop();
  else if (review.isReviewing()) return review.closeReview();
  if (!review.isReviewing()) prompt();
}

/** For what is done to the game as it stands. */
const outsideReview = (action) => async () => {
  if (review.isReviewing()) await review.closeReview();
  await action();
};

function toggleCorrecting() {
  if (!game.is_followed || entering.choosesCard()) return prompt();
  entering.startCorrecting();
}

const isFreeToMove = () => !(entering.choosesCard() || entering.wantedPlace());
const ifFreeToMove = (action) => () => isFreeToMove() && action();

async function onTableClick(place) {
  if (entering.choosesCard()) return (await entering.choose(place)) || prompt();
  if (isFreeToMove()) await hand.choose(...place);
}

/** Enter acts on whatever is marked. */
function onEnter() {
  if (entering.choosesCard()) return entering.choose(hand.placeOf(document.activeElement));
  return markedOffer() ? play(markedOffer()) : ifFreeToMove(hand.chooseFocused)();
}

const moveFocus = (step) => () => (entering.choosesCard() ? entering : hand).moveFocus(step);
const pickUp = (start) => ifFreeToMove(() => hand.pickUp(start));

const asking = (question) => outsideReview(() => {
  entering.stopCorrecting();
  if (!game.wanted) return question();
  prompt();
  entering.showPad(tr("Enter this card first."));
});

const undo = () => (review.isReviewing() ? review.step(-1) : change("undo"));
const redo = () => (review.isReviewing() ? review.step(1) : game.can_redo && change("redo"));
const KEYS = {
  u: undo,
  y: redo,
  "ctrl+z": undo,
  "ctrl+y": redo,
  "ctrl+shift+z": redo,
  c: outsideReview(toggleCorrecting),
  i: entering.toggleInserting,
  escape: onEscape,
  backspace: () => game.is_followed && !review.isReviewing() && entering.erase(),
  h: () => (game.trial ? review.revealBetterMove() : asking(() => askForAdvice("hint"))()),
  n: review.toNextPoint,
  p: asking(() => askForAdvice("peek")),
  " ": ifFreeToMove(() => hand.choose("s")),
  enter: onEnter,
  arrowleft: moveFocus(-1),
  arrowup: moveFocus(-1),
  arrowright: moveFocus(1),
  arrowdown: moveFocus(1),
  ...Object.fromEntries([..."wrf"].map((key) => [key, pickUp(key)])),
  ...Object.fromEntries([..."123456"].map((key) => [key, pickUp(`t${key}`)])),
};
const isInitialOfWaste = (key) => key === game.layout.titles.w[0].toLowerCase();

function openMenu() {
  if (!game) return offerNewGame();
  byId("always-hint").checked = setting(hintSetting());
  byId("finishing").checked = setting("finishing");
  byId("one-tap").checked = setting("one tap");
  byId("name").value = game.title;
  byId("name").parentNode.hidden = !game.is_followed;
  byId("menu").showModal();
}

const BUTTONS = {
  undo,
  redo,
  hint: KEYS.h,
  peek: KEYS.p,
  correct: KEYS.c,
  review: asking(review.askForReview),
  restart,
  save: () => download(`api/games/${game.id}/file`),
  "show-waste": entering.showWaste,
  "show-how": () => showLessons(game),
  "deal-again": dealAgain,
  "open-days": () => showCalendar({ game: game.game, rules: game.rules }),
  "open-games": showGames,
  "open-record": showRecord,
  "open-new": offerNewGame,
  "open-menu": openMenu,
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = () => inTurn(action);
byId("always-hint").onchange = ({ target }) => {
  keepSetting(hintSetting(), target.checked);
  inTurn(() => prompt());
};
byId("finishing").onchange = ({ target }) => keepSetting("finishing", target.checked);
byId("one-tap").onchange = ({ target }) => keepSetting("one tap", target.checked);
byId("name").onchange = ({ target }) => inTurn(() => change("rename", { title: target.value }));
for (const select of document.querySelectorAll(".language")) {
  select.onchange = () => enqueue(() => {
    keepForm();
    keepLanguage(select.value);
    location.reload();
  });
}
document.addEventListener("close", () => document.querySelector("dialog[open]") || focusTable(), true);

async function followAddress() {
  const [id, gameName, rules] = location.hash.slice(1).split("/");
  if (!game) say(button("main", offerNewGame, tr("New game")));
  const wanted = (await beginLinkedDeal()) || id || (await request("choices")).latest;
  await (wanted && wanted !== "new" ? openGame(wanted) : showNewGame(gameName, rules, Boolean(rules)));
}

onChange(describeGame);
onChange(enableTools);
onChange(prompt);
hand.watchPointer(onTableClick, isFreeToMove);
watchKeys((key) => KEYS[key] ?? (isInitialOfWaste(key) && KEYS.w));
watchTaps();
onhashchange = () => enqueue(followAddress);
const [keptForm, keptReview] = [history.state, review.keptReview()];
enqueue(followAddress);
enqueue(() => review.resumeReview(keptReview));
if (keptForm) enqueue(() => restoreForm(keptForm));
