"""A user's function as a player. It plays by the plain rules, and is never given the stock's order."""

from collections.abc import Callable
from dataclasses import replace

from kingsley.game.cards import UNSEEN
from kingsley.game.errors import IllegalMove, InputError
from kingsley.game.position import Position
from kingsley.game.table import Move, Table, parse_move
from kingsley.game.words import quoted
from kingsley.solving.results import LOST, WON

MOVE_LIMIT = 2000

OwnPlayer = Callable[[Position], Move | None]


def play_out(player: OwnPlayer, start: Position, where: str) -> tuple[str, int]:
    """The verdict, and the number of moves. `where` names the deal in errors."""
    table = Table(start)
    for made in range(MOVE_LIMIT):
        if table.is_won:
            return WON, made
        position = replace(table.position, stock=(UNSEEN,) * len(table.piles["s"]))
        try:
            move = player(position)
        except Exception as error:
            error.add_note(f"The player was at move {made + 1} of {where}.")
            raise
        if move is None:
            return LOST, made
        try:
            if not isinstance(move, str):
                raise IllegalMove('a player returns a move such as "r1-f2", or None to give up')
            table.play(parse_move(move))
        except IllegalMove as error:
            raise InputError(f"{where}, move {made + 1}: the player's {quoted(move)} is illegal ({error})") from None
    return WON if table.is_won else LOST, MOVE_LIMIT
