"""This module has an explanation of a loss with its cards marked, for the terminal and for both pages."""

import textwrap
from dataclasses import asdict, replace
from typing import Any

from kingsley.game.cards import Cards
from kingsley.game.explanation import Explanation, Step
from kingsley.game.language import tr, translatable
from kingsley.game.moves import STOCK, WASTE, Pile
from kingsley.game.position import Position, piles_of
from kingsley.game.table import Table
from kingsley.game.words import face, with_colon

_TITLES = {WASTE: translatable("Waste, from the bottom"), STOCK: translatable("Stock, from the top")}
_WIDTH = 100


class _Marked(str):
    """This is a card like any other, which can still be told from its twin after any moves."""


def with_marks(position: Position, explanation: Explanation | None) -> Position:
    named = {(card.pile, card.index) for card in explanation.cards} if explanation else ()

    def marked(pile: Pile) -> Cards:
        cards = enumerate(piles_of(position)[pile])
        return tuple(_Marked(card) if (str(pile), index) in named else card for index, card in cards)

    return replace(position, waste=marked(WASTE), stock=marked(STOCK))


def marks_on(table: Table) -> list[tuple[str, int]]:
    """Return each marked card's pile, and its index there from the bottom."""
    places = ((str(pile), index, card) for pile, cards in table.piles.items() for index, card in enumerate(cards))
    return [(pile, index) for pile, index, card in places if isinstance(card, _Marked)]


def _heading(after_moves: int | None) -> str:
    if after_moves:
        return tr("Why it is lost after move {number}", number=after_moves)
    return tr("Why it is lost") if after_moves is None else tr("Why it is lost from the start")


def explanation_text(position: Position, explanation: Explanation, after_moves: int | None = None) -> str:
    """Write the sentences, and then each pile as far as its last marked card."""
    lines = [with_colon(_heading(after_moves), explanation.text)]
    for pile, title in _TITLES.items():
        if indexes := [card.index for card in explanation.cards if card.pile == str(pile)]:
            cards = list(map(face, piles_of(position)[pile]))
            shown = [f"[{card}]" if index in indexes else card for index, card in enumerate(cards[: max(indexes) + 1])]
            lines.append(with_colon(tr(title), " ".join(shown)) + " ..." * (len(shown) < len(cards)))
    return "\n".join(textwrap.fill(line, _WIDTH) for line in lines)


def explanation_view(explanation: Explanation | None, after_moves: int | None = None) -> dict[str, Any] | None:
    """Return what `page/explanation.js` draws. It has no card that is still in the stock, but those that are named."""
    if explanation is None:
        return None
    titles = {str(pile): tr(title) for pile, title in _TITLES.items()}
    steps = list(map(_step_view, explanation.steps))
    return explanation.to_json() | {"heading": _heading(after_moves), "titles": titles, "steps": steps}


def _step_view(step: Step) -> dict[str, Any]:
    piles = {str(pile): " ".join(cards) for pile, cards in piles_of(step.table.hidden()).items()}
    top_of_stock = len(step.table.stock) - 1  # A frame counts every pile from the bottom.
    marks = [(card.pile, top_of_stock - card.index if card.pile == str(STOCK) else card.index) for card in step.marks]
    frame = {"piles": piles, "won": False, "marks": marks}
    return {"text": step.text, "frame": frame, "cards": list(map(asdict, step.marks)), "extra": step.without_place}
