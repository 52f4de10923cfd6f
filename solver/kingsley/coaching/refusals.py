"""This module says why a card cannot move, or cannot go where the player put it. It needs no kernel, so never waits."""

from collections.abc import Iterable

from kingsley.game.cards import RANK_OF, UNSEEN, rank_letter
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, STOCK, TABLEAU, Move, Pile, PileKind
from kingsley.game.table import Table
from kingsley.game.words import capitalized, card_phrase, face, listed


def why_not_picked_up(table: Table, source: Pile, is_covered: bool) -> str | None:
    """Say why the top card cannot move, or return None if it has a legal move."""
    if not table.piles[source]:
        if source == STOCK:
            return tr("The stock is used up, and the waste is never turned over.")
        return tr("There is no card in {pile}.", pile=source.title)
    card = table.piles[source][-1]
    if source == STOCK or card == UNSEEN:
        return None
    if is_covered:
        return tr("Only the top card of a pile can move: here, that is the {card}.", card=card_phrase(card))
    if any(move.source == source for move in table.legal_moves()):
        return None
    on_foundations = _forbidden(table, source, FOUNDATION) or _no_foundation(table, source)
    on_the_tableau = _forbidden(table, source, TABLEAU) or _no_tableau_pile(table, source)
    return " ".join(
        [capitalized(tr("The {card} cannot move.", card=card_phrase(card))), on_foundations, on_the_tableau]
    )


def why_not_put_down(table: Table, source: Pile, target: Pile) -> str | None:
    """Say why the card cannot go there, or return None if the move is legal."""
    if not table.piles[source] or Move(source, target) in table.legal_moves():
        return None
    refusal = tr("The {card} cannot go to {pile}.", card=card_phrase(table.piles[source][-1]), pile=target.title)
    return f"{capitalized(refusal)} {_forbidden(table, source, target.kind) or _what_it_takes(table, target)}"


def _forbidden(table: Table, source: Pile, kind: PileKind) -> str | None:
    rule = table.variant.forbidden.get((source.kind, kind))
    return rule and tr("These rules allow no move {which}.", which=tr(rule.forbids))


def _ranks(ranks: Iterable[int]) -> str:
    return listed((face(rank_letter(rank)) for rank in sorted(set(ranks))), "or")


def _no_foundation(table: Table, source: Pile) -> str:
    others = (pile for pile in table.variant.piles[FOUNDATION] if pile != source)
    if wanted := [rank for pile in others for rank in table.wanted_ranks(pile)]:
        return tr("The foundations now take {ranks}.", ranks=_ranks(wanted))
    return tr("No other foundation has room.")


def _no_tableau_pile(table: Table, source: Pile) -> str:
    if table.variant.game.has_cells:
        return tr("The tableau has no space.")
    neighbours = table.variant.game.tableau.ranks_on(RANK_OF[table.piles[source][-1]])
    return tr("In the tableau it needs {ranks} to lie on.", ranks=_ranks(neighbours))


def _what_it_takes(table: Table, target: Pile) -> str:
    if wanted := table.wanted_ranks(target):
        return tr("That pile now takes {ranks}.", ranks=_ranks(wanted))
    if target.kind is FOUNDATION:
        return tr("That foundation is complete.")
    if target.kind is not TABLEAU:
        return tr("Cards go only to the foundations and the tableau.")
    if table.variant.game.has_cells:
        return tr("Each place in the tableau holds one card.")
    return tr("An emptied tableau pile takes no card.")
