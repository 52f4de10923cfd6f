// The deals of the day, month by month. A day is written as in "2027-01-31", by her own calendar.

import { answerTo, request } from "./api.js";
import { byId, element, written } from "./cards.js";
import { openGame } from "./game.js";
import { enqueue } from "./panel.js";
import { language, tr } from "./words.js";

const A_MONDAY = new Date(2024, 0, 1);
const SUNDAY_FIRST = /^en-(US|CA)$/.test(navigator.language);

let shown = null; // The game and the rules, what she has made of each day, and the first day of the month.
let finding = new AbortController();

const later = (date, days) => new Date(date.getFullYear(), date.getMonth(), date.getDate() + days);
const dayOf = (date) => new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);
export const today = () => dayOf(new Date());
const report = (text, className = "") => Object.assign(byId("days-message"), { textContent: written(text), className });

export async function showCalendar(variant) {
  const { title, days } = await request("days", variant);
  shown = { variant, days, month: new Date() };
  byId("days-variant").textContent = title;
  report("");
  showMonth(0);
  byId("days").showModal();
}

function showMonth(step) {
  const first = new Date(shown.month.getFullYear(), shown.month.getMonth() + step, 1);
  const dates = Array.from({ length: 31 }, (_, days) => later(first, days)).filter((date) => date.getMonth() === first.getMonth());
  const weekdays = Array.from({ length: 7 }, (_, days) => (
    element("small", "", later(A_MONDAY, days - SUNDAY_FIRST).toLocaleDateString(language, { weekday: "short" }))));
  const buttons = dates.map(dayButton);
  buttons[0].style.gridColumnStart = 1 + ((first.getDay() + (SUNDAY_FIRST ? 0 : 6)) % 7);
  shown.month = first;
  byId("month").textContent = first.toLocaleDateString(language, { month: "long", year: "numeric" });
  byId("month-after").disabled = dayOf(dates.at(-1)) >= today();
  if (document.activeElement.disabled) byId("month-before").focus();
  byId("calendar").replaceChildren(...weekdays, ...buttons);
}

function dayButton(date) {
  const day = dayOf(date);
  const [className, result] = { true: ["is-won", tr("won")], false: ["is-begun", tr("begun")] }[shown.days[day]] ?? [];
  const node = Object.assign(element("button", className, date.getDate()), {
    type: "button",
    disabled: day > today(),
    ariaLabel: [date.toLocaleDateString(language, { dateStyle: "full" }), result].filter(Boolean).join(", "),
    ariaCurrent: day === today() ? "date" : null,
    onclick: () => open(day).catch((error) => report(error.message, "error")),
  });
  node.dataset.day = day;
  return node;
}

async function open(day) {
  finding.abort();
  finding = new AbortController();
  const wish = { ...shown.variant, day };
  const answer = await answerTo("daily", wish, finding.signal, report);
  const begun = answer && (await request("new/seed", { ...wish, seed: answer.seed }));
  if (begun) enqueue(() => openGame(begun.id));
}

byId("month-before").onclick = () => showMonth(-1);
byId("month-after").onclick = () => showMonth(1);
byId("days").onclose = () => finding.abort();
