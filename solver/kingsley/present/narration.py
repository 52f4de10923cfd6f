"""Moves in words, for someone who follows them with cards in hand."""

from collections.abc import Callable

from kingsley.game.cards import UNSEEN, Card
from kingsley.game.table import PlayedMove, Table
from kingsley.game.words import pile_title

Spelling = Callable[[Card], str]


def move_sentence(played: PlayedMove, table: Table, spell: Spelling = str) -> str:
    """What the player does. `table` is as the move left it."""
    if played.source == "s":
        return "Turn the stock" + ("." if played.card == UNSEEN else f": {spell(played.card)} goes to the waste.")
    pile = table.piles[played.target]
    onto = f", on {spell(pile[-2])}" if len(pile) > 1 else ""
    return f"Move {spell(played.card)} from {pile_title(played.source)} to {pile_title(played.target)}{onto}."


def refill_sentence(played: PlayedMove, spell: Spelling = str) -> str | None:
    """What the rules then do, if anything."""
    if played.refill is None:
        return None
    card, pile = played.refill
    return f"The stock refills {pile_title(pile)}" + ("." if card == UNSEEN else f" with {spell(card)}.")
