// What the panel says when a game is won, stuck or known to be lost, and the ways on from there.

import { request } from "./api.js";
import { element } from "./cards.js";
import { change, game, openGame } from "./game.js";
import { button, facts, row } from "./panel.js";
import { askForReview } from "./review.js";
import { language, tr } from "./words.js";

/** It keeps the game and the rules, and asks nothing. */
export async function dealAgain() {
  const begun = await request(game.is_followed ? "new/followed" : "new/random", { game: game.game, rules: game.rules });
  await openGame(begun.id);
}

export const restart = () => change("rewind", { moves: 0 });

function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const twoDigits = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(rest)}`;
}

/** The effort is not known for a game that came with moves. Help in another game of the deal is not counted in it. */
function helpUsed() {
  const { hints, peeks, reviews } = game.effort ?? {};
  const kinds = [
    hints && (hints === 1 ? tr("1 hint") : tr("{count} hints", { count: hints })),
    peeks && (peeks === 1 ? tr("1 peek") : tr("{count} peeks", { count: peeks })),
    reviews && tr("a review"),
  ].filter(Boolean);
  if (kinds.length) return new Intl.ListFormat(language).format(kinds);
  return game.is_unaided ? tr("none") : game.effort && tr("in an earlier try");
}

export function win() {
  const summary = facts([
    [tr("Moves"), game.moves],
    [tr("Time"), game.effort && clock(game.effort.seconds)],
    [tr("Help"), helpUsed()],
    [tr("Streak"), game.streak],
  ]);
  const ways = row(button("main", dealAgain, tr("Deal again")), button("", () => askForReview(), tr("Review the game")));
  return element("div", "ending", element("h2", "victory", tr("You won!")), summary, ways);
}

/** `words` say how that is known. */
export function loss(...words) {
  const heading = element("h2", "", game.is_over ? tr("This game is stuck") : tr("This game is lost"));
  const ways = game.moves === 0 ? [] : [
    button("main", () => askForReview(), tr("Review the game")),
    button("", () => change("undo"), tr("Undo")),
    button("", restart, tr("Try the same cards")),
  ];
  const again = button(ways.length ? "" : "main", dealAgain, tr("Deal again"));
  return element("div", "ending", heading, ...words.filter(Boolean), row(...ways, again));
}
