// The dialog that begins a game, or takes up an earlier one.

import { answerTo, request } from "./api.js";
import { openGame } from "./game.js";
import { button, enqueue } from "./panel.js";
import { byId, element } from "./table.js";

const form = byId("new-form");
const fields = form.elements;
let games = {};
let meanings = {};
let finding = new AbortController();

function report(text, className = "") {
  Object.assign(byId("new-message"), { textContent: text, className });
}

/** The game and the rules are those to suggest. */
export async function showNewGame(game, rules = "") {
  const choices = await request("choices");
  const parts = rules.split("+");
  ({ games, meanings } = choices);
  fields.game.replaceChildren(...Object.entries(games).map(([name, { title }]) => new Option(title, name)));
  if (Object.hasOwn(games, game)) fields.game.value = game;
  offerRules(parts);
  byId("restrictions").replaceChildren(...Object.entries(choices.restrictions).map(([value, text]) => {
    const box = Object.assign(element("input"), { type: "checkbox", value, checked: parts.includes(value) });
    return element("label", "", box, text);
  }));
  form.querySelector("details").open = parts.length > 1;
  const recent = choices.recent.map(recentButton);
  byId("recent").replaceChildren(...(recent.length ? [element("h2", "", "Earlier games"), ...recent] : []));
  byId("troubles").replaceChildren(...choices.troubles.map((text) => element("p", "error", text)));
  report("");
  byId("new").showModal();
}

function offerRules(chosen) {
  const { rules, cells, usual_cells: usual } = games[fields.game.value];
  const option = (text, value) => new Option(text, value, false, chosen.includes(value));
  fields.ruleSet.replaceChildren(...rules.map((name) => option(`${name} rules`, name)));
  fields.cells.replaceChildren(...cells.map((count) => option(count, count === usual ? "" : `cells=${count}`)));
  fields.cells.value = chosen.find((part) => part.startsWith("cells=")) ?? "";
  byId("cells").hidden = cells.length === 0;
  explainRules();
}

function explainRules() {
  byId("meaning").textContent = meanings[fields.ruleSet.value];
}

function recentButton({ id, title, game_title: gameTitle, rules, moves, won }) {
  const details = element("small", "", `${gameTitle} · ${rules} rules · ${won ? "won" : `move ${moves}`}`);
  return button("", () => openGame(id), title, details);
}

function chosenVariant() {
  const restrictions = [...byId("restrictions").querySelectorAll(":checked")].map((box) => box.value);
  const rules = [fields.ruleSet.value, fields.cells.value, ...restrictions].filter(Boolean).join("+");
  return { game: fields.game.value, rules };
}

const upload = (blob, about) => request(`new/file?${new URLSearchParams(about)}`, blob);

const BEGINNINGS = {
  seed: (seed = fields.seed.value || fields.seed.placeholder) => request("new/seed", { ...chosenVariant(), seed }),
  followed: () => request("new/followed", chosenVariant()),
  typed: () => upload(new Blob([fields.typed.value]), chosenVariant()),
  file() {
    const [file] = fields.file.files;
    if (!file) throw new Error("Choose a file first.");
    return upload(file, { ...chosenVariant(), suggested: true, title: file.name }); // It may name its own.
  },
  async graded() {
    const found = await answerTo("find", { ...chosenVariant(), grade: fields.grade.value }, finding.signal, report);
    return found && BEGINNINGS.seed(found.seed);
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
fields.ruleSet.onchange = explainRules;
fields.game.onchange = () => offerRules([fields.ruleSet.value]);
for (const [field, kind] of [["grade", "graded"], ["seed", "seed"], ["file", "file"]]) {
  fields[field].oninput = () => (fields.kind.value = kind);
}
byId("close-new").onclick = () => byId("new").close();
byId("new").onclose = () => finding.abort();
