// The review: an overview beside the game as it stands, and trials of other moves in earlier positions.

import { drawArrows } from "./arrows.js";
import { ask } from "./asking.js";
import { byId, chipOf, drawExplanation, element, prose } from "./cards.js";
import { beginTrial, endTrial, focusTable, game, openGame, requestAsShown, table } from "./game.js";
import { leavePile } from "./hand.js";
import { restOf, route, showOffers } from "./offers.js";
import { button, inTurn, isInputWaiting, row, say, shownError } from "./panel.js";
import { drawPlot, placeCursor, symbolOf } from "./plot.js";
import { tr } from "./words.js";

let review = null;
let revealedAt = null; // The trial whose better move she has asked to see.

export const isReviewing = () => review !== null;
const pointAt = (at) => review.points.find((point) => point.number === at + 1);
const headingOf = ({ number, label }) => tr("Move {number}: {what}", { number, what: label });

export function beginReview(answer) {
  if (!game.moves) return say(element("p", "", tr("No move has been made yet, so there is nothing to review.")));
  review = answer;
  document.body.style.setProperty("--rows", table.countRows());
  drawPlot(review, (point) => inTurn(() => goTo(point.number - 1)));
  showReview();
}

export function endReview() {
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
  document.body.classList.add("reviewing");
  byId("plot").classList.toggle("in-trial", Boolean(game.trial));
  byId("earlier").disabled = at === 0;
  byId("later").disabled = byId("resume").hidden = !game.trial;
  placeCursor(at, tr("After move {number}: {chance}", { number: at, chance: review.prospects[at] }), !isInputWaiting());
  if (game.trial) showTrial();
  else showOverview();
  if (document.activeElement === document.body) focusTable();
}

function whyLost({ explanation, marks }) {
  table.markCards(game.trial ? [] : marks);
  return explanation && drawExplanation(explanation);
}

/** Why a game is lost after a move may give the better one away, so that waits with it. */
function showOverview() {
  const points = review.points.map((point) => (
    button("point", () => goTo(point.number - 1), symbolOf(point), headingOf(point), element("small", "", point.figures))));
  const next = points.length ? tr("Choose a move, to see it and to try another.") : tr("No single move stands out.");
  const why = !review.points.some((point) => point.is_losing) && whyLost(review);
  say(shownError(), prose("p", "reason", `${review.summary} ${next}`), element("div", "points", ...points), why);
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
  const card = played.card ? chipOf(played.card) : "";
  const guess = tr("Only the hidden stock shows which move wins. You may still try one on the table.");
  const task = point?.kind === "luck" ? guess : tr("Can you find a better one? Play it on the table.");
  return [
    element("p", "prose reason", tr("You played:"), " ", card, ` ${route(played)}`),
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
