"""Replays the wins of a batch on real piles."""

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array, new_record
from kingsley.engine.core.moves import FOUNDATION_OF_SEQUENCE
from kingsley.engine.referee.replay import TABLE, wins
from kingsley.game.dealing import seeded_position
from kingsley.game.variant import Variant
from kingsley.solving.compiling import prepare
from kingsley.solving.encoding import encode


class Referee:
    def __init__(self, variant: Variant) -> None:
        table = self._table = new_record(TABLE)
        game, rules = variant.game, variant.rules
        table.refills_waste, table.refills_tableau = rules.refills_waste, rules.refills_tableau
        table.builds_on_tableau = game.builds_on_tableau
        for pile, sequence in enumerate(game.foundations):
            table.places[pile] = FOUNDATION_OF_SEQUENCE + game.sequences.index(sequence)
            table.sequences[pile, 1 : len(sequence) + 1] = sequence
        prepare(wins, lambda: wins(table, encode(seeded_position(variant, 1)), np.zeros(0, np.int64)))

    def confirm_win(self, deal: Deal, routed: Array | None) -> None:
        """A failure is a fault in the engine, and must not pass for a verdict."""
        if routed is None or not wins(self._table, deal, routed):
            raise AssertionError(f"the engine's winning line does not win {deal}")
