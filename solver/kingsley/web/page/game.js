// The game as the server last described it, and the ways to change it.

import { request } from "./api.js";
import { dropWaitingInputs, enqueue, isInputWaiting } from "./panel.js";
import { Table, byId, movesSmoothly } from "./table.js";

const FLIGHT_MS = 200;

export let game = null;
export let table = null;
const watchers = [];
const otherTabs = new BroadcastChannel("games");

/** Watchers are called in order, once the table is drawn. */
export const onChange = (watcher) => watchers.push(watcher);

export async function openGame(id) {
  document.querySelector("dialog[open]")?.close();
  game = await request(`games/${encodeURIComponent(id)}`);
  if (location.hash !== `#${id}`) history[location.hash ? "pushState" : "replaceState"](null, "", `#${id}`);
  table = new Table(byId("table"), game.layout);
  for (const { node } of Object.values(table.piles)) Object.assign(node, { role: "button", tabIndex: 0 });
  focusTable();
  await draw(false);
}

/** There, keys are for the game, and no pile is marked. */
export const focusTable = () => byId("table").focus();

/** Returns whether the change was made. It is not if the game has moved on without this page. */
export async function change(action, body = {}) {
  try {
    game = await request(`games/${game.id}/${action}`, body, game.version);
  } catch (error) {
    if (!error.isOutdated) throw error;
    await catchUp(true);
    return false;
  }
  otherTabs.postMessage(game.id);
  await draw(action === "play" || action === "redo");
  return true;
}

export async function catchUp(wasRefused) {
  const latest = await request(`games/${game.id}`);
  if (latest.version === game.version && !wasRefused) return;
  const outcome = wasRefused ? ", so nothing was done" : "";
  const notice = `The game was changed in another tab${outcome}. This is how it stands.`;
  dropWaitingInputs();
  game = { ...latest, notices: [notice], is_resumed: false, earlier: null, isCaughtUp: true };
  byId("waste").close();
  await draw(false);
}

/** A failure can wait until the player does something. */
const lookForChanges = () => game && !document.hidden && enqueue(() => catchUp(false).catch(() => {}));
otherTabs.onmessage = ({ data: id }) => id === game?.id && lookForChanges();
onfocus = document.onvisibilitychange = lookForChanges;

export const play = (gesture) => change("play", { moves: gesture.moves });

async function draw(isMove) {
  for (const frame of isMove && movesSmoothly() ? game.frames.slice(0, -1) : []) {
    if (isInputWaiting()) break;
    table.draw(frame, FLIGHT_MS);
    await new Promise((resolve) => setTimeout(resolve, FLIGHT_MS));
  }
  table.draw(game.frames.at(-1), isMove ? FLIGHT_MS : 0);
  for (const watcher of watchers) watcher();
}

export function mark(className, names) {
  for (const [name, { node }] of Object.entries(table.piles)) node.classList.toggle(className, names.includes(name));
}
