"""Positions as text: what `deal` prints."""

from kingsley.game.cards import UNSEEN
from kingsley.game.position import Pile, Position
from kingsley.game.validation import check_position, describe_sequence
from kingsley.game.variant import variant_of

EMPTY, DIVIDER = "-", "|"


def format_position(position: Position) -> str:
    """The position as text that `read_position` reads. Of a foundation it keeps only the top card."""
    check_position(position)
    game = variant_of(position).game
    divider = f" {DIVIDER} " if game.builds_on_tableau else " "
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
            + ("  # top cards last" if game.builds_on_tableau else ""),
            f"Waste: {_spelled(position.waste)}  # top card last",
            f"Stock: {_spelled(stock)}  # next card first",
        ]
    )


def _spelled(pile: Pile) -> str:
    return " ".join(pile) or EMPTY
