// Her record, for each game and rule set.

import { request } from "./api.js";
import { byId, element } from "./cards.js";
import { facts, inDialog } from "./panel.js";
import { language, tr } from "./words.js";

const percent = new Intl.NumberFormat(language, { style: "percent" }).format;

function section(title, { played, won, unaided, streak, best }) {
  return element("section", "", element("h3", "", title), facts([
    [tr("Played"), played],
    [tr("Won"), `${won} (${percent(won / played)})`],
    [tr("Without help"), unaided],
    [tr("Streak"), streak],
    [tr("Best streak"), best],
  ]));
}

/** `reset` is the answer to a reset, if that has just been made. It can then be undone. */
function draw({ all, rows }, reset) {
  const total = rows.length > 1 ? [section(tr("All games"), all)] : [];
  byId("record-rows").replaceChildren(...rows.map((counts) => section(counts.title, counts)), ...total);
  const empty = reset ? tr("Your record starts afresh. Your games are all kept.") : tr("You have not played yet.");
  Object.assign(byId("record-message"), { textContent: rows.length ? "" : empty, className: "" });
  const undo = async () => draw(await request("record/restore", { start: reset.earlier_start }));
  Object.assign(byId("reset-record"), {
    textContent: reset ? tr("Undo the reset") : tr("Reset the record"),
    hidden: !reset && !rows.length,
    onclick: () => inDialog(byId("record-message"), reset ? undo : resetRecord),
  });
}

async function resetRecord() {
  const answer = await request("record/reset", {});
  draw(answer, answer);
}

export async function showRecord() {
  draw(await request("record"));
  byId("record").showModal();
}
