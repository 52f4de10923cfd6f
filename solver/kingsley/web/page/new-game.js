// The dialog that begins a game.

import { answerTo, request } from "./api.js";
import { showCalendar, today } from "./calendar.js";
import { byId, element, written } from "./cards.js";
import { openGame } from "./game.js";
import { showLessons } from "./lessons.js";
import { showGames } from "./my-games.js";
import { enqueue, inTurn } from "./panel.js";
import { areRulesChosen, chosenVariant, offerRules } from "./rule-choice.js";
import { tr } from "./words.js";

const form = byId("new-form");
const fields = form.elements;
const KEPT_FIELDS = ["kind", "grade", "seed", "title", "typed"];
let finding = new AbortController();

function report(text, className = "") {
  const isNews = className || !byId("new-message").textContent; // The seconds of a search are not.
  Object.assign(byId("new-message"), { ariaLive: isNews ? "polite" : "off", textContent: written(text), className });
  if (text && isNews) byId("new-message").scrollIntoView({ block: "nearest" });
}

/** The game and the rules are those to suggest. */
export async function showNewGame(game, rules = "", areChosen = false) {
  const choices = await request("choices");
  offerRules(choices, game, rules, areChosen);
  byId("troubles").replaceChildren(...choices.troubles.map((text) => element("p", "error", text)));
  fields.title.value = "";
  report("");
  byId("new").showModal();
  byId("new").scrollTop = 0;
}

/** A switch of language reloads the page. Its entry in the history can hold all of the form, even the file. */
export function keepForm() {
  const values = KEPT_FIELDS.map((name) => [name, fields[name].value]);
  const variant = byId("new").open && { ...chosenVariant(), areRulesChosen };
  history.replaceState({ values, variant, files: [...fields.file.files] }, "");
}

export async function restoreForm({ values, variant, files }) {
  history.replaceState(null, "");
  if (variant) await showNewGame(variant.game, variant.rules, variant.areRulesChosen);
  for (const [name, value] of values) fields[name].value = value;
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  fields.file.files = chosen.files;
}

/** It may name rules of its own, which give way only to those that she has chosen for it. */
function upload(blob, about = {}) {
  const query = new URLSearchParams({ ...chosenVariant(), ...(!areRulesChosen && { inherited: true }), ...about });
  return request(`new/file?${query}`, blob);
}

/** A browser refuses to read a file that has changed since it was chosen. */
async function chosenFile() {
  const [file] = fields.file.files;
  if (!file) throw new Error(tr("Choose a file first."));
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    fields.file.value = "";
    throw new Error(tr("That file has been changed or moved since you chose it. Choose it again."));
  }
  return file;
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
  typed: () => upload(new Blob([fields.typed.value])),
  file: () => chosenFile().then((file) => upload(file, { title: file.name })),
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
byId("new-to-games").onclick = () => inTurn(showGames);
byId("new-to-days").onclick = () => inTurn(() => showCalendar(chosenVariant()));
byId("close-new").onclick = () => byId("new").close();
byId("new").onclose = () => finding.abort();
