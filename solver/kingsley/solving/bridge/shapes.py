"""This module says which games the kernels can play. Any other is refused here, before it can overrun an array."""

from functools import cache

from kingsley.game.errors import InputError
from kingsley.game.rules import BUILT_PILES, RING, Game, four_ways
from kingsley.game.variant import Variant
from kingsley.kernels.bounds.deadlines import MAX_STOCK_WITH_DEADLINES
from kingsley.kernels.core.board import MAX_RESERVES, MAX_STOCK
from kingsley.kernels.kinds.building import MAX_BUILT_PILES
from kingsley.kernels.kinds.cells import MAX_CELLS
from kingsley.kernels.kinds.interface import FourWay, Kind, Ring, TwoWay


@cache
def kind_of(variant: Variant) -> Kind:
    """Return the kernels' kind for a variant, or raise InputError with the reason that there is none."""
    game = variant.game
    kind = _kind_for_rules(variant)
    if not 1 <= game.reserves <= MAX_RESERVES:
        raise _refusal(game, f"it has {game.reserves} reserves, and the search takes from 1 to {MAX_RESERVES}")
    most_piles = MAX_CELLS if game.has_cells else MAX_BUILT_PILES
    if not 1 <= kind.piles <= most_piles:
        raise _refusal(game, f"it has {kind.piles} tableau piles, and the search takes from 1 to {most_piles}")
    longest_stock = MAX_STOCK_WITH_DEADLINES if game.has_cells else MAX_STOCK
    if variant.talon_size > longest_stock:
        raise _refusal(game, f"its stock has {variant.talon_size} cards, and the search takes up to {longest_stock}")
    return kind


def _kind_for_rules(variant: Variant) -> Kind:
    """Each kind's rule for the counts holds for exactly these foundations. Any others would make its proofs false."""
    game, piles = variant.game, variant.tableau_piles
    seam = len(game.sequences[-1])
    if game.is_two_way_cell_game:
        return TwoWay(piles)
    if game.has_cells and game.sequences == four_ways(seam):
        return FourWay(piles, seam)
    if game.tableau == BUILT_PILES and game.sequences == RING:
        return Ring(piles)
    raise _refusal(game, "no search knows its foundations together with its tableau")


def _refusal(game: Game, reason: str) -> InputError:
    return InputError(f"no search covers {game.title}: {reason}")


def is_guided_by_deadlines(game: Game) -> bool:
    """Tell whether beams use the deadlines. With three reserves, those cost them more than they bring."""
    return game.reserves <= 2 and game.has_cells
