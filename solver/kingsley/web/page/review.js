// The review: an overview beside the game as it stands, and trials of other moves in earlier positions.

import { answerTo } from "./api.js";
import { drawArrows } from "./arrows.js";
import { ask } from "./asking.js";
import { byId, element, prose } from "./cards.js";
import { drawExplanation } from "./explanation.js";
import { beginTrial, endTrial, focusTable, game, openGame, requestAsShown, table } from "./game.js";
import { leavePile } from "./hand.js";
import { restOf, showOffers } from "./offers.js";
import { button, inTurn, isInputWaiting, row, say, showError, shownError } from "./panel.js";
import { drawPlot, placeCursor, symbolOf } from "./plot.js";
import { keep, recall } from "./settings.js";
import { tr } from "./words.js";

let review = null;
let searching = new AbortController(); // For the move that lost the game. She has the chart meanwhile.
let revealedAt = null; // The trial whose better move she has asked to see.

export const isReviewing = () => review !== null;
const pointAt = (at) => review.points.find((point) => point.number === at + 1);
const headingOf = ({ number, label }) => tr("Move {number}: {what}", { number, what: label });

export function askForReview(at = game.moves) {
  if (!game.moves) return say(element("p", "", tr("No move has been made yet, so there is nothing to review.")));
  ask("chart", {}, (chart) => {
    setReview({ ...chart, isSearching: true });
    showReview();
    inTurn(() => goTo(at));
    search();
  });
}

/** After a reload, this goes back to the review that was open in this tab. */
export function resumeReview(kept) {
  if (kept && kept.id === game?.id && kept.version === game.version) askForReview(kept.at);
}

export const keptReview = () => recall("sessionStorage", "review");

function setReview(answer) {
  review = answer;
  drawPlot(review, (point) => inTurn(() => goTo(point.number - 1)));
}

async function search() {
  searching.abort();
  searching = new AbortController();
  const { signal } = searching;
  const finish = (answer) => inTurn(() => {
    if (signal.aborted) return;
    setReview(answer);
    if (!game.trial?.tried.length) showReview(); // What she is trying stays as it is.
  });
  try {
    const answer = await answerTo(`games/${game.id}/ask/review`, {}, signal, () => {}, game.version);
    if (answer) finish(answer);
  } catch (error) {
    finish({ ...review, isSearching: false, summary: "" });
    inTurn(() => signal.aborted || showError(error));
  }
}

function stopSearching() {
  searching.abort();
  review = { ...review, isSearching: false, summary: tr("Cancelled.") };
  showReview();
}

export function endReview() {
  searching.abort();
  keep("sessionStorage", "review", null);
  [review, revealedAt] = [null, null];
  document.body.classList.remove("reviewing");
}

export async function goTo(moves) {
  const at = Math.max(0, Math.min(moves, game.moves));
  if (!review || (at === (game.trial?.at ?? game.moves) && !game.trial?.tried.length)) return;
  revealedAt = null;
  await (at < game.moves ? beginTrial(at) : endTrial());
}

export const step = (moves) => goTo((game.trial?.at ?? game.moves) + moves);

const nextPoint = () => review.points.find(({ number }) => number > (game.trial ? game.trial.at + 1 : 0));
const nextButton = () => nextPoint() && button("main", toNextPoint, tr("Next turning point"));

/** After the last comes the overview. */
export const toNextPoint = () => review && goTo(nextPoint() ? nextPoint().number - 1 : game.moves);

export async function closeReview() {
  endReview();
  focusTable();
  await endTrial();
}

export function showReview() {
  const at = game.trial?.at ?? game.moves;
  keep("sessionStorage", "review", { id: game.id, version: game.version, at });
  document.body.classList.add("reviewing");
  byId("plot").classList.toggle("in-trial", Boolean(game.trial));
  byId("earlier").disabled = at === 0;
  byId("later").disabled = byId("resume").hidden = !game.trial;
  placeCursor(at, tr("After move {number}: {chance}", { number: at, chance: review.prospects[at] }), !isInputWaiting());
  if (game.trial) showTrial();
  else showOverview();
  if (document.activeElement === document.body) focusTable();
}

function whyLost({ explanation, marks = [] }) {
  table.markCards(game.trial ? [] : marks);
  return explanation && drawExplanation(explanation, game.layout);
}

/** Why a game is lost after a move may give the better one away, so that waits with it. */
function showOverview() {
  if (review.isSearching) {
    const words = element("p", "reason", tr("Looking for the moves that mattered. You can step through the game meanwhile."));
    const progress = Object.assign(element("progress"), { ariaLabel: tr("Thinking") });
    return say(shownError(), words, progress, button("", stopSearching, tr("Cancel")));
  }
  const points = review.points.map((point) => (
    button("point", () => goTo(point.number - 1), symbolOf(point), headingOf(point), element("small", "", point.figures))));
  const next = points.length ? tr("Choose a move, to see it and to try another.") : "";
  const lesson = review.lesson && element("p", "lesson", review.lesson);
  const why = !review.points.some((point) => point.is_losing) && whyLost(review);
  say(shownError(), lesson, prose("p", "reason", `${review.summary} ${next}`), element("div", "points", ...points), why);
}

function showTrial() {
  const { at, tried, played, is_decided: isDecided } = game.trial;
  const point = pointAt(at);
  const plainHeading = tr("Move {number}: {what}", { number: at + 1, what: review.prospects[at] });
  const heading = element("h2", "", point ? symbolOf(point) : "", point ? headingOf(point) : plainHeading);
  const again = tried.length > 0 && button("", () => beginTrial(at), tr("Try again"));
  const reveal = point?.offer && button("", revealBetterMove, tr("Show the better move"));
  const rest = revealedAt === at && restOf(point.offer, tried);
  if (isDecided) {
    ask("attempt", { at, tried, peeks: Boolean(point?.is_losing) }, ({ text, is_good: isGood, was_lost: wasLost }) => {
      const verdict = prose("p", isGood ? "victory" : "", text);
      const choices = row((isGood || wasLost) && nextButton(), again, !isGood && reveal);
      say(heading, verdict, choices, ...(isGood ? story(point) : []));
    });
  } else if (rest) {
    leavePile();
    say(heading, showOffers([rest]), ...story(point));
  } else if (tried.length) {
    const open = tr("That can be taken back, so nothing is decided yet. Go on.");
    say(heading, element("p", "reason", open), row(again, reveal));
  } else {
    say(heading, ...herMove(played, point), row(reveal || (point && nextButton())));
  }
}

function herMove(played, point) {
  drawArrows([played], "played");
  const guess = tr("Only the hidden stock shows which move wins. You may still try one on the table.");
  const task = point?.kind === "luck" ? guess : tr("Can you find a better one? Play it on the table.");
  return [
    prose("p", "reason", played.text),
    point && prose("p", "reason", point.text),
    point?.offer && element("p", "reason refill", task),
  ];
}

const story = (point) => (point?.is_losing ? [prose("p", "reason", review.text), whyLost(review)] : []);

export async function revealBetterMove() {
  if (!(game.trial && pointAt(game.trial.at)?.offer)) return;
  revealedAt = game.trial.at;
  await beginTrial(revealedAt);
}

async function resume() {
  if (!game.trial) return;
  const copy = await requestAsShown("copy", { moves: game.trial.at, tried: game.trial.tried });
  if (copy) await openGame(copy.id);
}

const CONTROLS = { earlier: () => step(-1), later: () => step(1), resume, "close-review": closeReview };
for (const [id, action] of Object.entries(CONTROLS)) byId(id).onclick = () => inTurn(action);
byId("moment").oninput = () => inTurn(() => goTo(byId("moment").valueAsNumber));
