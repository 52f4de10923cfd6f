"""This module has the table of our players, and a user's function as a player.

Importing this does not load the kernels.
"""

from collections.abc import Callable
from dataclasses import dataclass

from kingsley.game.errors import IllegalMove, InputError
from kingsley.game.moves import parse_move
from kingsley.game.position import Position, position_on, table_of
from kingsley.game.words import quoted
from kingsley.solving.results import LOST, WON


@dataclass(frozen=True)
class Player:
    name: str
    sees: str
    # The solver has neither of these: it has no one way of playing, and its verdicts are facts about the deal.
    strategy: str | None = None  # A class in strategies.py.
    play_version: int | None = None  # Raise it whenever the play changes, so that databases do not mix the two.
    is_slow: bool = False  # Then it plays only if it is named, and `all` leaves it out.


SOLVER = Player("solver", "every card")
_WEAKEST_FIRST = (
    Player("casual", "top cards", "Casual", play_version=1),
    Player("greedy", "top cards", "Greedy", play_version=1),
    Player("expert", "face-up cards", "Expert", play_version=4),
    Player("master", "face-up cards", "Master", play_version=1, is_slow=True),
    SOLVER,
)
PLAYERS = {player.name: player for player in _WEAKEST_FIRST}


def what_is_seen_by(name: str) -> str:
    """Any other name is that of a user's function, which sees what the expert does."""
    return PLAYERS.get(name, PLAYERS["expert"]).sees


MOVE_LIMIT = 2000

OwnPlayer = Callable[[Position], str | None]


def play_out(player: OwnPlayer, start: Position, where: str) -> tuple[str, int]:
    """Return the verdict and the number of moves. The player never sees the stock. `where` names the deal in errors."""
    table = table_of(start)
    for made in range(MOVE_LIMIT):
        if table.is_won:
            return WON, made
        try:
            move = player(position_on(table).hidden())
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
