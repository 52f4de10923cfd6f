"""Moves in words, for someone who follows them with cards in hand."""

from collections.abc import Callable

from kingsley.game.cards import UNSEEN, Card
from kingsley.game.table import Step, Table
from kingsley.game.words import pile_title

Spelling = Callable[[Card], str]


def move_sentence(step: Step, table: Table, spell: Spelling = str) -> str:
    """What the player does. `table` is as the step left it."""
    if step.source == "s":
        return "Turn the stock" + ("." if step.card == UNSEEN else f": {spell(step.card)} goes to the waste.")
    pile = table.piles[step.target]
    onto = f", on {spell(pile[-2])}" if len(pile) > 1 else ""
    return f"Move {spell(step.card)} from {pile_title(step.source)} to {pile_title(step.target)}{onto}."


def refill_sentence(step: Step, spell: Spelling = str) -> str | None:
    """What the rules then do, if anything."""
    if step.refill is None:
        return None
    card, pile = step.refill
    return f"The stock refills {pile_title(pile)}" + ("." if card == UNSEEN else f" with {spell(card)}.")
