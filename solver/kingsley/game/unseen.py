"""This module says what the unseen cards of a position can be.

Suits never matter, so they are only ever given ranks.
"""

import random
from dataclasses import replace

from kingsley.game.cards import UNSEEN, Card, Cards
from kingsley.game.errors import instance_of
from kingsley.game.language import tr
from kingsley.game.position import Position, piles_of, position_on, table_of, unseen_ranks
from kingsley.game.validation import check_position
from kingsley.game.words import cards_phrase, face


class UncountedStock(tuple[Card, ...]):
    """This is a stock that was given without its size, and was taken to hold every card that is not shown."""


def with_stock_counted(position: Position) -> Position:
    """Return the position with one "?" for each card not shown, if a single "?" ends its stock."""
    stock = position.stock
    if stock[-1:] != (UNSEEN,) or stock.count(UNSEEN) > 1:
        return position
    return replace(position, stock=UncountedStock(stock[:-1] + (UNSEEN,) * (cards_not_shown(position) + 1)))


def cards_not_shown(position: Position) -> int:
    return position.variant.game.cards - sum(map(len, piles_of(position).values()))


def may_be_only_the_top(waste: Cards) -> bool:
    """Tell whether a player could have given this waste without counting the cards that are buried in it."""
    return len(waste) == 1 or waste.count(UNSEEN) == 1


def size_warnings(position: Position) -> tuple[str, ...]:
    """Warn if the waste of a JSON position may be only its top card.

    JSON piles count as complete, so any buried cards would be taken for stock.
    """
    waste = position.waste
    unseen = position.stock.count(UNSEEN)
    if not (isinstance(position.stock, UncountedStock) and unseen > 1 and may_be_only_the_top(waste)):
        return ()
    return (
        tr(
            "The waste was read as {waste}, and the {unseen} cards not shown as stock. If more are buried in the"
            " waste, any advice is for the wrong cards. Count the stock, and give the sizes as 'Waste: ? {top}' and"
            " 'Stock: N cards', or in JSON as one \"?\" for each card.",
            waste=cards_phrase(len(waste)),
            unseen=unseen,
            top=face(waste[-1]),
        ),
    )


def check_any_unseen(position: Position) -> None:
    """Do as `check_position` does, but allow the cards that a move has dealt from an unseen stock."""
    instance_of(Position, position, "deal() or read_position()")
    is_dealt_unseen = UNSEEN in position.waste[-1:] or (UNSEEN,) in position.tableau
    check_position(guessed(position) if is_dealt_unseen else position)


def check_partly_entered(position: Position) -> None:
    """Do as `check_position` does, for a followed game whose face-up cards may still have to be entered."""
    guess = guessed(position)
    tableau = tuple(own if own[1:] else other for own, other in zip(position.tableau, guess.tableau, strict=True))
    check_position(replace(guess, foundations=position.foundations, tableau=tableau))


def guessed(position: Position, number: int = 0) -> Position:
    """Return one way in which the unseen cards could lie. The same number gives the same way, so that hints agree."""
    table = table_of(position)
    hidden = sorted(unseen_ranks(position).elements())
    random.Random(number).shuffle(hidden)
    for _, cards in sorted(table.piles.items(), reverse=True):  # The waste first: a turn then changes little.
        cards[:] = [hidden.pop() if card == UNSEEN and hidden else card for card in cards]
    return position_on(table)


def with_certain_cards(position: Position) -> Position:
    """Return the position with its unseen cards filled in, if they can lie only one way."""
    return guessed(position) if len(unseen_ranks(position)) == 1 else position
