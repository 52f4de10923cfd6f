"""This module draws the rules under which the expert practises.

Its network is told them, so one serves all the variants that play alike.
"""

import numpy as np

from kingsley.game.variant import MAX_CELLS, PRESETS, RESTRICTIONS, VARIANTS, Variant, find_variant
from kingsley.solving.weights import plays_alike
from kingsley.training.recipes import Stage

_OWN_SHARE = 0.5  # Of the recipe's own game and rule set. The rest is spread over all that play alike.
_MIXED = 0.25  # The share with a random mixture of options.
_RESTRICTED, _OTHER_CELLS = 0.25, 0.5  # The chance of each in such a mixture.
_STRICTEST = "no-take-back", "no-transfer", "no-reserve-parking"


def relatives_of(variant: Variant) -> list[Variant]:
    return [each for each in VARIANTS if plays_alike(each, variant)]


def drawn(random: np.random.Generator, own: Variant, relatives: list[Variant], stage: Stage) -> Variant:
    """The named rules are the presets, the strictest, and one cell."""
    plain = own if random.random() < _OWN_SHARE else relatives[random.integers(len(relatives))]
    game = plain.game
    rules = plain.rules
    luck = random.random()
    if luck < stage.single_share:
        singles = [*RESTRICTIONS, *([_cells(random)] if game.has_cells else [])]
        return find_variant(game.name, f"{rules.name}+{singles[random.integers(len(singles))]}")
    if luck < 1 - _MIXED - stage.named_share:
        return plain
    if luck < 1 - _MIXED:
        named = ["+".join((rules.name, *_STRICTEST)), *(PRESETS if rules.refills_tableau else ["cells=1"])]
        return find_variant(game.name, named[random.integers(len(named))])
    options = [name for name in RESTRICTIONS if random.random() < _RESTRICTED]
    if game.has_cells and random.random() < _OTHER_CELLS:
        options.append(_cells(random))
    return find_variant(game.name, "+".join((rules.name, *options)))


def _cells(random: np.random.Generator) -> str:
    return f"cells={1 + random.integers(MAX_CELLS)}"
