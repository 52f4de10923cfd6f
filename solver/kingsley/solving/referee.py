"""Replays the wins of a batch on real piles."""

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array, new_records
from kingsley.engine.core.moves import FOUNDATION_OF_SEQUENCE
from kingsley.engine.referee.replay import TABLE, wins
from kingsley.game.dealing import seeded_position
from kingsley.game.variant import Variant
from kingsley.solving.compiling import prepare
from kingsley.solving.encoding import encode, set_restrictions


def new_tables(variant: Variant, count: int) -> Array:
    tables, game, rules = new_records(TABLE, count), variant.game, variant.rules
    tables["refills_waste"], tables["refills_tableau"] = rules.refills_waste, rules.refills_tableau
    tables["builds_on_tableau"] = game.builds_on_tableau
    set_restrictions(tables, variant)
    for pile, sequence in enumerate(game.foundations):
        tables["places"][:, pile] = FOUNDATION_OF_SEQUENCE + game.sequences.index(sequence)
        tables["sequences"][:, pile, 1 : len(sequence) + 1] = sequence
    return tables


class Referee:
    def __init__(self, variant: Variant) -> None:
        self._table = new_tables(variant, 1)[0]
        prepare(wins, lambda: wins(self._table, encode(seeded_position(variant, 1)), np.zeros(0, np.int64)))

    def confirm_win(self, deal: Deal, routed: Array | None) -> None:
        """A failure is a fault in the engine, and must not pass for a verdict."""
        if routed is None or not wins(self._table, deal, routed):
            raise AssertionError(f"the engine's winning line does not win {deal}")
