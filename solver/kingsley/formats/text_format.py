"""This module writes positions as text, as `deal` prints them."""

from kingsley.game.cards import UNSEEN, Cards
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Pile, PileKind
from kingsley.game.position import Position
from kingsley.game.unseen import may_be_only_the_top
from kingsley.game.validation import check_position, describe_sequence
from kingsley.game.variant import Variant
from kingsley.game.words import cards_phrase, face, with_colon

EMPTY, DIVIDER = "-", "|"


def format_position(position: Position) -> str:
    """Return the position as text that `read_position` reads. Of a foundation it keeps only the top card."""
    check_position(position)
    game = position.variant.game
    tableau = (" " if game.has_cells else f" {DIVIDER} ").join(map(_spelled, position.tableau))
    tops = " ".join(_spelled(pile[-1:]) for pile in position.foundations)
    sequences = ", ".join(map(describe_sequence, game.sequences))
    top_last = tr("top card last")
    lines = [
        *_headings(position.variant),
        (group_label(FOUNDATION), tops, tr("top cards; four each of {sequences}", sequences=sequences)),
        *((Pile(RESERVE, n).heading, _spelled(pile), top_last) for n, pile in enumerate(position.reserves, 1)),
        (group_label(TABLEAU), tableau, "" if game.has_cells else tr("top cards last")),
        (WASTE.heading, _spelled(position.waste), top_last),
        (STOCK.heading, _spelled_stock(position), tr("next card first")),
    ]
    return _joined(lines)


def format_pack(variant: Variant, pack: Cards) -> str:
    """Return a shuffled pack as text that `read_position` reads."""
    return _joined([*_headings(variant), (tr("Pack"), _spelled(pack), tr("first card first"))])


def _headings(variant: Variant) -> list[tuple[str, str, str]]:
    return [(tr("Game"), variant.game.title, ""), (tr("Rules"), variant.rules_name, "")]


def _joined(lines: list[tuple[str, str, str]]) -> str:
    return "\n".join(with_colon(label, text) + f"  # {remark}" * bool(remark) for label, text, remark in lines)


def group_label(kind: PileKind) -> str:
    """Return the label for a line with all the piles of a kind. Each reserve has a line of its own."""
    return {FOUNDATION: tr("Foundations"), TABLEAU: tr("Tableau")}.get(kind) or Pile(kind).heading


def _spelled(pile: Cards) -> str:
    return " ".join(map(face, pile)) or EMPTY


def _spelled_stock(position: Position) -> str:
    if set(position.stock) != {UNSEEN}:
        return _spelled(position.stock)
    return cards_phrase(len(position.stock)) if may_be_only_the_top(position.waste) else face(UNSEEN)
