"""The games that a network learns from: it plays them itself, always going on from the state that it likes best."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.counts import ALL_RANKS, total
from kingsley.engine.core.jit import Array, Record, entry, wide
from kingsley.engine.core.queue import next_in
from kingsley.engine.core.state import state_of
from kingsley.engine.core.tree import NO_LIMIT
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.scoring.evaluation import WEIGHT_ROWS, chance_of
from kingsley.engine.scoring.features import FEATURE_ROWS, Sight, list_features, phase_of
from kingsley.engine.search.common import WON, first_state
from kingsley.engine.search.settings import KEEPS_NOTHING, Settings
from kingsley.engine.search.space import Space
from kingsley.engine.search.successors import turned
from kingsley.engine.search.sweep import expand_layer, rank_layer, start_layer

NO_ROW = WEIGHT_ROWS  # Pads a list of features.
_MAX_FEATURES = 256  # Only a hopeless waste gives more.


class Samples(NamedTuple):
    """One state in each row."""

    features: Array  # Its rows of the weights,
    outputs: Array  # its output row,
    values: Array  # and its chance of winning.


def new_samples(count: int) -> Samples:
    return Samples(np.zeros((count, _MAX_FEATURES), np.uint16), np.zeros(count, np.uint16), np.zeros(count, np.float32))


@entry
def play_for_samples(
    kind: Kind, board: Record, space: Space, settings: Settings, deal: Deal, too_easy: float, samples: Samples
) -> tuple[int, int]:
    """Record the state before each stock card. Returns the number of samples, and of cards left at the end.

    A deal whose first value is above `too_easy` gives no samples.
    """
    visited, feature_list = space.tree.visited, space.scorer.feature_list
    sight = Sight(settings.sees_stock, settings.uses_deadlines)
    state, turns = first_state(kind, board, space, deal, KEEPS_NOTHING), 0
    while True:
        start_layer(kind, board, space, settings, state)
        if expand_layer(kind, board, space, settings, NO_LIMIT)[0] == WON:
            return turns, 0
        if visited.used.nodes == 0:
            break
        rank_layer(space.tree, space.leaders)
        best = visited.nodes[next_in(space.tree.queue)]
        state = state_of(best)
        if state.dealt == board.stock_size:
            break
        count = list_features(kind, board, space.store.stacks, space.bounds.deadlines.rows, feature_list, sight, state)
        for place in range(_MAX_FEATURES):
            samples.features[turns, place] = feature_list.features[place] if place < count else NO_ROW
        samples.outputs[turns], samples.values[turns] = (
            FEATURE_ROWS + phase_of(board, state),
            chance_of(wide(best.score)),
        )
        if samples.values[0] > too_easy:
            return 0, 0
        state, turns = turned(kind, board, space.store, state, board.stock[state.dealt], False)[0], turns + 1
    return turns, total(board.all_cards - (state.foundations & ALL_RANKS))
