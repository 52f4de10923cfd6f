// What the site says about itself: that it is loading, that it has failed, or that games are not being kept.

import { announce } from "./announcer.js";
import { byId } from "./cards.js";
import { PART_SIZES } from "./contents.js";
import { NOT_LOADED, OUT_OF_MEMORY, UNSUPPORTED } from "./failures.js";
import { PYTHON_PARTS, watchers } from "./parts.js";
import { Table } from "./table.js";
import { tr } from "./words.js";

const SHARE_OF_DOWNLOAD = 0.9; // The rest of the bar stands for starting Python.

const SENTENCES = {
  [UNSUPPORTED]: byId("loading").dataset.unsupported,
  [NOT_LOADED]: byId("loading").dataset.notLoaded,
  [OUT_OF_MEMORY]: tr("This browser has too little memory for that. Close some tabs, and try again."),
};

export const sentenceFor = ({ kind }) => SENTENCES[kind] ?? tr("Something went wrong. Reload the page to go on.");

/** Until `started` is fulfilled, a table of unseen cards stands in for the game. */
export function showLoading(started) {
  const { layout, frame } = JSON.parse(byId("blank-table").dataset.deal);
  new Table(byId("blank-table"), layout).draw(frame);
  const bar = byId("loading-bar");
  const total = PYTHON_PARTS.reduce((sum, name) => sum + PART_SIZES[name], 0);
  watchers.onBytes = (name, count) => {
    if (PYTHON_PARTS.includes(name)) bar.value += (SHARE_OF_DOWNLOAD * count) / total;
  };
  started.then(
    () => byId("loading").remove(),
    (error) => byId("loading-words").replaceChildren(sentenceFor(error)),
  );
}

let hasAskedToPersist = false;

export function showWhetherKept(isKept, hasChanges) {
  const notice = byId("not-kept");
  if (notice.hidden && !isKept) announce(notice.textContent);
  notice.hidden = isKept;
  onbeforeunload = hasChanges && !isKept ? (event) => event.preventDefault() : null;
  if (isKept && hasChanges && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {}); // Otherwise a browser that is short of space may delete the games.
  }
}
