"""Positions as text: what `deal` prints."""

from kingsley.game.cards import UNSEEN, Cards
from kingsley.game.position import Position
from kingsley.game.validation import check_position, describe_sequence

EMPTY, DIVIDER = "-", "|"


def format_position(position: Position) -> str:
    """The position as text that `read_position` reads. Of a foundation it keeps only the top card."""
    check_position(position)
    game = position.variant.game
    divider = " " if game.has_cells else f" {DIVIDER} "
    stock = (UNSEEN,) if set(position.stock) == {UNSEEN} else position.stock
    tops = " ".join(_spelled(pile[-1:]) for pile in position.foundations)
    sequences = ", ".join(map(describe_sequence, game.sequences))
    return "\n".join(
        [
            f"Game: {game.title}",
            f"Rules: {position.rules}",
            f"Foundations: {tops}  # top cards; four each of {sequences}",
            *(f"Reserve {n}: {_spelled(pile)}  # top card last" for n, pile in enumerate(position.reserves, 1)),
            f"Tableau: {divider.join(map(_spelled, position.tableau))}"
            + ("" if game.has_cells else "  # top cards last"),
            f"Waste: {_spelled(position.waste)}  # top card last",
            f"Stock: {_spelled(stock)}  # next card first",
        ]
    )


def _spelled(pile: Cards) -> str:
    return " ".join(pile) or EMPTY
