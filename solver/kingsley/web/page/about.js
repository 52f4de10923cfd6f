// What the header and the menu say about the game.

import { answerTo } from "./api.js";
import { byId, element } from "./cards.js";
import { game } from "./game.js";
import { tr } from "./words.js";

let preparing = new AbortController();
let prepared = null; // For which game, and whether that had a grade then.

export function describeGame() {
  const moves = tr("move {number}", { number: game.trial?.at ?? game.moves });
  byId("game-title").textContent = game.game_title;
  const unbroken = (text) => element("span", "name", text);
  byId("details").replaceChildren(unbroken(game.title), ` · ${game.rules_title} · `, unbroken(moves));
  document.title = `${game.game_title} · ${game.title}`;
  prepareSolver();
}

/** It compiles while she plays. If that fails, so will the first hint, which then says why. */
async function prepareSolver() {
  const wanted = `${game.id} ${game.has_a_grade}`;
  if (prepared === wanted) return;
  prepared = wanted;
  preparing.abort();
  preparing = new AbortController();
  showGrade({});
  const answer = await answerTo(`games/${game.id}/prepare`, {}, preparing.signal, () => {}).catch(() => null);
  if (answer) showGrade(answer);
}

function showGrade({ grade = "", meaning = "" }) {
  Object.assign(byId("grade"), { textContent: grade, title: meaning });
  byId("grade-meaning").textContent = meaning;
}
