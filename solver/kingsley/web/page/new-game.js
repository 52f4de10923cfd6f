// The dialog that begins a game, or takes up an earlier one.

import { answerTo, request } from "./api.js";
import { byId, element, written } from "./cards.js";
import { openGame } from "./game.js";
import { showLessons } from "./lessons.js";
import { button, enqueue, inTurn } from "./panel.js";
import { chosenVariant, offerRules } from "./rule-choice.js";
import { language, tr } from "./words.js";

const form = byId("new-form");
const fields = form.elements;
let finding = new AbortController();

function report(text, className = "") {
  const isNews = className || !byId("new-message").textContent; // The seconds of a search are not.
  Object.assign(byId("new-message"), { ariaLive: isNews ? "polite" : "off", textContent: written(text), className });
  if (text && isNews) byId("new-message").scrollIntoView({ block: "nearest" });
}

/** The game and the rules are those to suggest. */
export async function showNewGame(game, rules = "") {
  const choices = await request("choices");
  offerRules(choices, game, rules);
  const recent = choices.recent.map(recentButton);
  byId("recent").replaceChildren(...(recent.length ? [element("h2", "", tr("Earlier games")), ...recent] : []));
  byId("troubles").replaceChildren(...choices.troubles.map((text) => element("p", "error", text)));
  fields.title.value = "";
  report("");
  byId("new").showModal();
  byId("new").scrollTop = 0;
}

function recentButton({ id, title, game_title: gameTitle, rules_title: rules, moves, won, date }) {
  const when = date && new Date(date).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const details = [gameTitle, rules, won ? tr("won") : tr("move {number}", { number: moves }), when];
  return button("", () => openGame(id), title, element("small", "", details.filter(Boolean).join(" · ")));
}

const upload = (blob, about) => request(`new/file?${new URLSearchParams(about)}`, blob);

function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** The rules may be changed while it searches. */
async function found(search, about) {
  const wish = { ...chosenVariant(), ...about };
  const answer = await answerTo(search, wish, finding.signal, report);
  return answer && request("new/seed", { ...wish, seed: answer.seed });
}

const BEGINNINGS = {
  random: () => request("new/random", chosenVariant()),
  daily: () => found("daily", { day: today() }),
  graded: () => found("find", { grade: fields.grade.value }),
  seed: () => request("new/seed", { ...chosenVariant(), seed: fields.seed.value || fields.seed.placeholder }),
  followed: () => request("new/followed", { ...chosenVariant(), title: fields.title.value }),
  typed: () => upload(new Blob([fields.typed.value]), chosenVariant()),
  file() {
    const [file] = fields.file.files;
    if (!file) throw new Error(tr("Choose a file first."));
    return upload(file, { ...chosenVariant(), suggested: true, title: file.name }); // It may name its own.
  },
};

form.onsubmit = async (event) => {
  event.preventDefault();
  finding.abort();
  finding = new AbortController();
  try {
    const begun = await BEGINNINGS[fields.kind.value]();
    if (begun) enqueue(() => openGame(begun.id));
  } catch (error) {
    report(error.message, "error");
  }
};
for (const [field, kind] of [["grade", "graded"], ["seed", "seed"], ["file", "file"]]) {
  fields[field].oninput = () => (fields.kind.value = kind);
}
byId("learn").onclick = () => inTurn(() => showLessons(chosenVariant()));
byId("close-new").onclick = () => byId("new").close();
byId("new").onclose = () => finding.abort();
