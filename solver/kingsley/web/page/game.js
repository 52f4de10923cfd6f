// The game as the server last described it, and the ways to change it.

import { request } from "./api.js";
import { byId } from "./cards.js";
import { dropWaitingInputs, enqueue, isInputWaiting } from "./panel.js";
import { setting } from "./settings.js";
import { Table, movesSmoothly } from "./table.js";
import { tr } from "./words.js";

const FLIGHT_MS = 200;
const STEP_MS = 420; // For each of a few moves in a row, which she must be able to follow.
const LONGEST_GESTURE_MS = 3000;

export let game = null;
export let table = null;
const watchers = [];
const otherTabs = new BroadcastChannel("games");

/** Watchers are called in order, once the table is drawn, with the action that changed it. */
export const onChange = (watcher) => watchers.push(watcher);

export async function openGame(id) {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  game = await request(`games/${encodeURIComponent(id)}`);
  if (location.hash !== `#${id}`) history[location.hash ? "pushState" : "replaceState"](null, "", `#${id}`);
  table = new Table(byId("table"), game.layout);
  for (const { node } of Object.values(table.piles)) Object.assign(node, { role: "button", tabIndex: 0 });
  focusTable();
  await draw("open");
}

/** There, keys are for the game, and no pile is marked. */
export const focusTable = () => byId("table").focus();

/** The reply, or null if the game has moved on without this page, which then catches up. */
export async function requestAsShown(action, body) {
  try {
    return await request(`games/${game.id}/${action}`, body, game.version);
  } catch (error) {
    if (!error.isOutdated) throw error;
    await catchUp(true);
    return null;
  }
}

/** Returns whether the change was made. */
export async function change(action, body = {}) {
  const changed = await requestAsShown(action, body);
  if (!changed) return false;
  game = changed;
  otherTabs.postMessage(game.id);
  await draw(action, action === "play" || action === "redo" ? game.frames.length : 0);
  return true;
}

/** Shows the table after `at` moves and then those that are tried. The game itself stays as it is. */
export async function beginTrial(at, tried = []) {
  const added = game.trial?.at === at ? tried.length - game.trial.tried.length : 0;
  const view = await requestAsShown("trial", { at, tried });
  if (!view) return;
  game = view;
  await draw("trial", Math.max(added, 0));
}

export async function endTrial() {
  game = await request(`games/${game.id}`);
  await draw("return");
}

export async function catchUp(wasRefused) {
  const latest = await request(`games/${game.id}`);
  if (latest.version === game.version && !wasRefused) return;
  const notice = wasRefused
    ? tr("The game was changed in another tab, so nothing was done. This is how it stands.")
    : tr("The game was changed in another tab. This is how it stands.");
  dropWaitingInputs();
  game = { ...latest, notices: [notice], is_resumed: false, earlier: null, isCaughtUp: true };
  byId("waste").close();
  byId("steps")?.close();
  await draw("catch up");
}

/** A failure can wait until the player does something. */
const lookForChanges = () => game && !document.hidden && enqueue(() => catchUp(false).catch(() => {}));
otherTabs.onmessage = ({ data: id }) => id === game?.id && lookForChanges();
onfocus = document.onvisibilitychange = lookForChanges;

/** Real cards do not go home by themselves, so a followed game waits to be asked. */
export async function play({ moves }) {
  if (game.trial) return beginTrial(game.trial.at, [...game.trial.tried, ...moves]);
  if (!(await change("play", { moves }))) return;
  if (game.finish.length && !game.is_followed && setting("finishing")) await finish();
}

export const finish = () => change("play", { moves: game.finish });

/** The last `moves` frames are seen to follow one from another. */
async function draw(action, moves = 0) {
  const flight = moves > 1 ? Math.min(STEP_MS, LONGEST_GESTURE_MS / moves) : FLIGHT_MS * moves;
  byId("table").dispatchEvent(new Event("moving"));
  for (const frame of moves > 1 && movesSmoothly() ? game.frames.slice(-moves, -1) : []) {
    if (isInputWaiting()) break;
    table.draw(frame, flight);
    await new Promise((resolve) => setTimeout(resolve, flight));
  }
  table.draw(game.frames.at(-1), flight);
  for (const watcher of watchers) watcher(action);
}

export function mark(className, names) {
  for (const [name, { node }] of Object.entries(table.piles)) node.classList.toggle(className, names.includes(name));
}
