// What the player must know about the game on the table, whatever else the panel says.

import { change, game, openGame } from "./game.js";
import { button } from "./panel.js";
import { element } from "./table.js";

export function notices() {
  const choice = (game.is_resumed && button("", () => change("rewind", { moves: 0 }), "Start it again"))
    || (game.earlier && button("", () => openGame(game.earlier), "Go on with that game"));
  return [
    ...(game.notices ?? []).map((text) => element("p", "refill reason notice", text)),
    choice && element("div", "buttons", choice),
    game.note && element("p", "refill reason", game.note),
  ];
}
