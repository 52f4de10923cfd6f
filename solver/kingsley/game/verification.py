"""This module checks solutions on real piles, and shares no code with the search."""

from collections.abc import Iterator, Sequence

from kingsley.game.errors import IllegalMove, InputError
from kingsley.game.language import tr
from kingsley.game.moves import Move, parse_move
from kingsley.game.position import Position, replay
from kingsley.game.validation import check_all_seen, check_position
from kingsley.game.words import counted, quoted


class NotASolution(ValueError):
    """This is moves that break the rules, or that stop short of a win. The message says where."""


def parse_moves(names: object) -> Iterator[Move]:
    """Each is read when it is asked for, so that `replay` can give the number of one that is no move."""
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise InputError(tr('the moves must be a list such as ["r1-f2", "s-w"], not {value}', value=quoted(names)))
    return map(parse_move, names)


def checked_moves(position: Position, names: object) -> tuple[Move, ...]:
    """Parse the moves. An illegal one raises InputError, with its number."""
    try:
        replay(position, parse_moves(names))
    except IllegalMove as error:
        raise InputError(tr("illegal {move_and_cause}", move_and_cause=error)) from None
    return tuple(parse_moves(names))


def verify(position: Position, moves: Sequence[str]) -> None:
    """Raise NotASolution unless these moves are legal and win the game."""
    check_position(position)
    check_all_seen(position)
    try:
        table = replay(position, parse_moves(moves))
    except IllegalMove as error:
        raise NotASolution(str(error)) from None
    if left := table.cards_left:
        raise NotASolution(f"the game is not won after {counted(len(moves), 'move')}: {counted(left, 'card')} left")
