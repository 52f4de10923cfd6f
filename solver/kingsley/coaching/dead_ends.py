"""Whether a game is plainly stuck. It needs no kernel, so never waits."""

from collections.abc import Hashable

from kingsley.game.position import Position
from kingsley.game.symmetry import foundation_heights
from kingsley.game.table import Table

_MAX_POSITIONS = 400  # Within Python's limit on recursion, and quick enough for every move.


def is_stuck(position: Position) -> bool:
    """True only if every way of shifting the cards was tried, and none frees a card or brings one more home."""
    if position.stock or position.is_won:
        return False
    table, seen = Table(position), set[Hashable]()
    foundations, tableau = ([pile for name, pile in table.piles.items() if name[0] == kind] for kind in "ft")
    at_home = sum(map(len, foundations))

    def may_get_on() -> bool:
        key = *foundation_heights(foundations), *sorted("".join(card[0] for card in pile) for pile in tableau)
        if key in seen:
            return False
        seen.add(key)
        moves = [move.split("-") for move in table.legal_moves()]
        is_level = sum(map(len, foundations)) == at_home
        gains = (source[0] in "rw" or (is_level and source[0] + target[0] == "tf") for source, target in moves)
        if len(seen) > _MAX_POSITIONS or any(gains):
            return True
        for source, target in moves:
            table.carry(source, target)
            if may_get_on():
                return True
            table.piles[source].append(table.piles[target].pop())
        return False

    return not may_get_on()
