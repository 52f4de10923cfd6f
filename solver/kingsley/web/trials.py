"""In a review, a trial is a try of other moves in an earlier position of the game.

Nothing that is tried there changes the game.
"""

from typing import NamedTuple

from kingsley.game.errors import whole_number
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after
from kingsley.game.symmetry import up_to_irreversible
from kingsley.game.unseen import with_certain_cards
from kingsley.game.verification import checked_moves
from kingsley.web.games import PlayedGame


class Trial(NamedTuple):
    moves_before: int
    start: Position
    played: Move  # In the game.
    tried: tuple[Move, ...]  # In its place. They end with the first that cannot be taken back.
    is_decided: bool  # By such a move.

    @property
    def position(self) -> Position:
        return position_after(self.start, self.tried)


def trial_at(game: PlayedGame, moves_before: object, names: object) -> Trial:
    count = whole_number("at", moves_before, least=0, most=len(game.moves) - 1)
    start = position_after(with_certain_cards(game.start), game.moves[:count])
    tried = checked_moves(start, names)
    decisive = up_to_irreversible(start, tried)
    return Trial(count, start, game.moves[count], decisive or tried, bool(decisive))
