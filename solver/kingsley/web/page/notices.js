// What the player must know about the game on the table, whatever else the panel says.

import { element, prose } from "./cards.js";
import { change, game, openGame } from "./game.js";
import { button, row } from "./panel.js";
import { tr } from "./words.js";

export function notices() {
  const choice = (game.is_resumed && button("", () => change("rewind", { moves: 0 }), tr("Start it again")))
    || (game.earlier && button("", () => openGame(game.earlier), tr("Go on with that game")));
  return [
    ...(game.notices ?? []).map((text) => prose("p", "refill reason notice", text)),
    choice && row(choice),
    game.note && element("p", "refill reason", game.note),
  ];
}
