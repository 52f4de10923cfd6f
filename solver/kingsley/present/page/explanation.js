// Why a game is lost. The panel has the first step, and a dialog shows each on a table of its own.

import { byId, chipOf, element, prose } from "./cards.js";
import { Table } from "./table.js";
import { tr } from "./words.js";

function plainButton(className, onclick, words) {
  return Object.assign(element("button", className, words), { type: "button", onclick });
}

/** A row for each pile that has named cards, each with its number in that pile. */
function namedCards(cards, titles) {
  return Object.entries(titles).map(([name, title]) => {
    const chips = cards.filter(({ pile }) => pile === name).map(({ card, index }) =>
      element("span", "named", element("small", "", `${index + 1}`), chipOf(card)));
    return chips.length ? element("div", "named-cards", element("small", "", title), ...chips) : "";
  });
}

export function drawExplanation(explanation, layout) {
  const { heading, steps, cards, titles } = explanation;
  const show = steps.length > 1 ? plainButton("", () => showSteps(explanation, layout), tr("Show why, step by step")) : "";
  const parts = [element("b", "", heading), show, prose("p", "", steps[0].text), ...namedCards(cards, titles)];
  return element("div", "explanation", ...parts);
}

function showSteps({ heading, steps, titles }, layout) {
  byId("steps")?.remove();
  const [title, root] = [element("h2"), element("div")];
  const words = Object.assign(element("div", "words"), { tabIndex: 0, ariaLive: "polite" });
  const table = new Table(root, layout);
  let shown = 0;

  function show(number) {
    shown = Math.max(0, Math.min(number, steps.length - 1));
    const { text, frame, cards, extra } = steps[shown];
    const label = element("small", "", tr("No room for"));
    const unplaced = extra.length ? element("div", "named-cards", label, ...extra.map(chipOf)) : "";
    title.textContent = tr("{heading}: {number} of {count}", { heading, number: shown + 1, count: steps.length });
    words.replaceChildren(unplaced, prose("p", "", text), ...namedCards(cards, titles));
    words.scrollTop = 0;
    [back.disabled, next.disabled] = [shown === 0, shown === steps.length - 1];
    if (document.activeElement.disabled) words.focus();
    table.draw(frame);
  }

  const back = plainButton("", () => show(shown - 1), tr("Back"));
  const next = Object.assign(plainButton("main", () => show(shown + 1), tr("Next")), { autofocus: true });
  const buttons = element("div", "buttons", back, next, plainButton("", () => dialog.close(), tr("Close")));
  const felt = Object.assign(element("div", "felt", root), { ariaHidden: true }); // The words say it all.
  const dialog = Object.assign(element("dialog", "", title, felt, words, buttons), { id: "steps", ariaLabel: heading });
  dialog.onkeydown = ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") show(shown + (key === "ArrowLeft" ? -1 : 1));
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  show(0);
}
