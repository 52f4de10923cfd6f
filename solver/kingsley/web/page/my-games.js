// The list of every kept game. She can open one, delete it, and bring it back.

import { request } from "./api.js";
import { byId, element } from "./cards.js";
import { game, openGame } from "./game.js";
import { inDialog } from "./panel.js";
import { language, tr } from "./words.js";

const deleted = new Set();

const act = (action) => inDialog(byId("games-message"), action);
const actionButton = (action, ...children) => (
  Object.assign(element("button", "", ...children), { type: "button", onclick: () => act(action) }));

export async function showGames() {
  byId("game-list").replaceChildren();
  await showOlderGames();
  byId("games").showModal();
  byId("games").scrollTop = 0;
}

async function showOlderGames() {
  const list = byId("game-list");
  const { games, has_more: hasMore } = await request(`games?skip=${list.querySelectorAll("li:not(.deleted)").length}`);
  const items = games.map((each) => (each.trouble ? element("li", "", element("p", "error", each.trouble)) : keptItem(each)));
  list.append(...items);
  if (byId("games").open) items[0]?.querySelector("button")?.focus();
  byId("older-games").hidden = !hasMore;
  Object.assign(byId("games-message"), { textContent: list.children.length ? "" : tr("You have not played yet."), className: "" });
}

function replaceItem(item, other) {
  item.replaceWith(other);
  other.lastChild.focus();
}

function keptItem(summary) {
  const { id, title, game_title: gameTitle, rules_title: rules, moves, won, date } = summary;
  const when = date && new Date(date).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const details = [gameTitle, rules, won ? tr("won") : tr("move {number}", { number: moves }), when];
  const open = actionButton(() => openGame(id), title, element("small", "", details.filter(Boolean).join(" · ")));
  const remove = actionButton(async () => {
    await request(`games/${id}/delete`, {});
    deleted.add(id);
    replaceItem(item, deletedItem(summary));
  }, tr("Delete"));
  remove.ariaLabel = tr("Delete {title}", { title });
  const item = element("li", "", open, remove);
  return item;
}

function deletedItem(summary) {
  const restore = actionButton(async () => {
    const { id } = await request(`games/${summary.id}/restore`, {});
    deleted.delete(id);
    replaceItem(item, keptItem({ ...summary, id }));
  }, tr("Bring it back"));
  const item = element("li", "deleted", element("p", "", tr("{title} is deleted.", { title: summary.title })), restore);
  return item;
}

/** The table cannot go on with a game that is gone, so the page starts afresh. */
function leaveDeletedGame() {
  const isGone = deleted.has(game?.id);
  deleted.clear();
  if (!isGone) return;
  history.replaceState(null, "", `#new/${game.game}/${game.rules}`);
  location.reload();
}

byId("older-games").onclick = () => act(showOlderGames);
byId("games").onclose = () => act(async () => leaveDeletedGame());
