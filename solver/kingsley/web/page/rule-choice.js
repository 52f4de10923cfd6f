// The part of New game that finds her rules, by plain questions or by name. The server says which answers each has.

import { byId, element } from "./cards.js";
import { tr } from "./words.js";

const fields = byId("new-form").elements;
let choices = null;
let wished = null; // It outlasts a look at a game that cannot be played that way.
export let areRulesChosen = false; // If not, they are only those of the last game.

const chosenGame = () => choices.games[fields.game.value];
const ruleSets = () => chosenGame().rules.filter((name) => choices.traits[name]);
const boxes = () => [...byId("restrictions").querySelectorAll("input")];

function wishFrom(rules) {
  const parts = rules.split("+");
  const cells = Number(parts.find((part) => part.startsWith("cells="))?.slice("cells=".length)) || null;
  const restrictions = Object.keys(choices.restrictions).filter((name) => parts.includes(name));
  return { ruleSet: parts[0], cells, restrictions };
}

/** As much of the wish as the chosen game allows. */
function granted() {
  const ruleSet = ruleSets().includes(wished.ruleSet) ? wished.ruleSet : ruleSets()[0];
  return { ...wished, ruleSet, cells: chosenGame().cells.includes(wished.cells) ? wished.cells : null };
}

const spelledOut = ({ ruleSet, cells, restrictions }) =>
  [ruleSet, cells && `cells=${cells}`, ...restrictions].filter(Boolean).join("+");
const spoken = (name) => name.split("+").map((part) => choices.names[part]).join(choices.between_names);
const presetOf = (rules) =>
  Object.keys(choices.presets).find((name) => choices.presets[name] === spelledOut({ ...rules, cells: null }));

export const chosenVariant = () => ({ game: fields.game.value, rules: spelledOut(granted()) });

export function offerRules(offered, game, rules, areChosen) {
  choices = offered;
  areRulesChosen = areChosen;
  fields.game.replaceChildren(...Object.entries(choices.games).map(([name, { title }]) => new Option(title, name)));
  if (Object.hasOwn(choices.games, game)) fields.game.value = game;
  byId("restrictions").replaceChildren(...Object.entries(choices.restrictions).map(([value, text]) => (
    element("label", "", Object.assign(element("input"), { type: "checkbox", value }), text))));
  wished = wishFrom(rules);
  wished = granted();
  byId("options").open = Boolean(wished.cells || wished.restrictions.length);
  showRules();
}

function showRules(notice = "") {
  const rules = granted();
  const { rules: names, cells, usual_cells: usual } = chosenGame();
  const preset = presetOf(rules);
  const chosen = preset ?? rules.ruleSet;
  fields.ruleSet.replaceChildren(...names.map((name) => new Option(spoken(name), name, false, name === chosen)));
  fields.cells.replaceChildren(...cells.map((count) => new Option(count, count, false, count === (rules.cells ?? usual))));
  byId("cells").hidden = cells.length === 0;
  for (const box of boxes()) box.checked = rules.restrictions.includes(box.value);
  const options = spelledOut({ ...rules, ruleSet: "", restrictions: preset ? [] : rules.restrictions });
  byId("chosen-options").textContent = options && choices.between_names + spoken(options);
  byId("meaning").textContent = choices.meanings[fields.ruleSet.value];
  byId("rules-notice").textContent = notice;
  showAnswers(choices.traits[rules.ruleSet]);
}

/** A later question is asked only if the answers before it leave it open. */
function showAnswers(answers) {
  let open = ruleSets();
  Object.entries(answers).forEach(([trait, answer], index) => {
    const radios = [...fields[trait]];
    for (const radio of radios) radio.disabled = !open.some((name) => `${choices.traits[name][trait]}` === radio.value);
    radios[0].closest("[role=radiogroup]").hidden = index > 0 && radios.some((radio) => radio.disabled);
    fields[trait].value = answer;
    open = open.filter((name) => choices.traits[name][trait] === answer);
  });
}

/** The rule set that agrees with the most answers, from the first on. */
function answered() {
  return Object.keys(choices.traits[ruleSets()[0]]).reduce((open, trait) => {
    const agreeing = open.filter((name) => `${choices.traits[name][trait]}` === fields[trait].value);
    return agreeing.length ? agreeing : open;
  }, ruleSets())[0];
}

function wish(change) {
  areRulesChosen = true;
  wished = { ...granted(), ...change };
  showRules();
}

byId("questions").onchange = () => wish({ ruleSet: answered() });
byId("restrictions").onchange = () => wish({ restrictions: boxes().filter((box) => box.checked).map((box) => box.value) });
fields.cells.onchange = () => {
  const cells = Number(fields.cells.value);
  wish({ cells: cells === chosenGame().usual_cells ? null : cells });
};
fields.ruleSet.onchange = () => {
  const name = fields.ruleSet.value;
  const { ruleSet, restrictions } = wishFrom(choices.presets[name] ?? name);
  wish(choices.presets[name] || presetOf(granted()) ? { ruleSet, restrictions } : { ruleSet });
};
fields.game.onchange = () => {
  const names = { game: chosenGame().title, wished: spoken(spelledOut(wished)), granted: spoken(spelledOut(granted())) };
  const notice = tr("{game} cannot be played under the {wished} rules, so they have changed to {granted}.", names);
  showRules(names.wished === names.granted ? "" : notice);
};
