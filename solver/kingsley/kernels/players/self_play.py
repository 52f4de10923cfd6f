"""A network learns from games that it plays itself, always going on from the state that it scores best."""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel
from kingsley.kernels.core.queue import first_in_queue
from kingsley.kernels.core.state import ANY_LAYOUT, state_of
from kingsley.kernels.core.tree import NO_LIMIT, clear_tree
from kingsley.kernels.expert.features import COLUMNS
from kingsley.kernels.expert.plans import SearchLimits, after_next_card, begin_game, best_node, choose_plan
from kingsley.kernels.expert.turns import ExpertMemory, describe_state
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.evaluation import chance_of
from kingsley.kernels.scoring.features import FEATURE_ROWS, list_features, phase_of
from kingsley.kernels.search.costs import FreeMoves
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.slices import KEEPS_NOTHING, WON, begin_search
from kingsley.kernels.search.successors import after_stock_card, cards_not_home
from kingsley.kernels.search.sweep import BeamSettings, begin_layer, expand_layer, rank_layer

NO_FEATURE = -1  # This ends a list of features.
UNFINISHED = -1  # This stands in place of the number of cards left.
_MAX_FEATURES = 256  # Only a waste of over thirty cards gives more, and the rest are then left out.
_CARELESS_EXPANSIONS = 4
_SURE = 0.005  # A result is all but sure if its chance is this close to 0 or 1.


class Samples(NamedTuple):
    """Each row is one state."""

    features: Array  # Each is a row of the weights times COLUMNS, plus its column. The solver's are all in the first.
    outputs: Array  # This line of the weights gives the state's output.
    values: Array  # This is its chance of winning.


def new_samples(count: int) -> Samples:
    return Samples(np.empty((count, _MAX_FEATURES), np.int32), np.empty(count, np.int32), np.empty(count, np.float32))


class Sampling(NamedTuple):
    """It says which states of one game give samples. The solver's games use only the first field."""

    too_easy: float  # A deal whose first chance is above this gives none.
    too_hard: float  # Nor does one below this.
    careless_turns: int  # Nor do this many turns at the start. They lead to positions such as people reach.
    max_sure_turns: int  # After more turns with the result all but sure, the game is left UNFINISHED.


@kernel
def _record(samples: Samples, row: int, features: Array, factor: int, output: int, score: int) -> None:
    for index in range(_MAX_FEATURES):
        samples.features[row, index] = factor * features[index] if index < len(features) else NO_FEATURE
    samples.outputs[row] = output
    samples.values[row] = chance_of(score)


@entry
def play_as_solver(
    kind: Kind,
    board: Record,
    memory: SearchMemory,
    beam: BeamSettings,
    position: EncodedPosition,
    sampling: Sampling,
    samples: Samples,
) -> tuple[int, int]:
    """Record the best state before each stock card. Returns the number of samples, and the cards left at the end."""
    visited, stacks, feature_list = memory.tree.visited, memory.store.stacks, memory.scorer.feature_list
    state = begin_search(kind, board, memory, position, KEEPS_NOTHING)
    turns = 0
    while True:
        begin_layer(FreeMoves(), kind, board, memory, beam, state, ANY_LAYOUT)
        outcome, _ = expand_layer(FreeMoves(), kind, board, memory, beam, NO_LIMIT)
        if outcome == WON:
            return turns, 0
        if visited.used.nodes == 0:
            break
        rank_layer(FreeMoves(), memory.tree)
        best = visited.nodes[first_in_queue(memory.tree.queue)]
        state = state_of(best)
        if state.dealt == board.stock_size:
            break

        deadlines = memory.bounds.deadlines.rows
        count = list_features(kind, board, stacks, deadlines, feature_list, beam.uses_deadlines, state)
        output = FEATURE_ROWS + phase_of(board, state)
        _record(samples, turns, feature_list.features[:count], COLUMNS, output, int64(best.score))
        if samples.values[0] > sampling.too_easy:
            return 0, 0
        state, _ = after_stock_card(kind, board, memory.store, state, board.stock[state.dealt], False)
        turns += 1
    return turns, cards_not_home(board, state)


@entry
def play_as_expert(
    kind: Kind,
    board: Record,
    memory: ExpertMemory,
    limits: SearchLimits,
    position: EncodedPosition,
    sampling: Sampling,
    samples: Samples,
) -> tuple[int, int]:
    """Record the best state before each stock card. Returns the number of samples, and the cards left at the end.

    That state is recorded whichever plan is then followed. So its score comes to be the expert's chance of winning.
    """
    visited = memory.tree.visited
    state = begin_game(kind, board, memory, position)
    turns = sure_turns = 0
    for rank in position.stock:
        clear_tree(memory.tree)
        if state.dealt < sampling.careless_turns:
            best_node(kind, board, memory, _CARELESS_EXPANSIONS, state)
            plan = visited.nodes[visited.used.nodes - 1]
        else:
            best = best_node(kind, board, memory, limits.expansions, state)
            count, output = describe_state(kind, board, memory, state_of(best))
            _record(samples, turns, memory.feature_list.features[:count], 1, output, int64(best.score))
            if not sampling.too_hard <= samples.values[0] <= sampling.too_easy:
                return 0, 0
            sure_turns += int64(abs(samples.values[turns] - 0.5) > 0.5 - _SURE)
            turns += 1
            if sure_turns > sampling.max_sure_turns:
                return turns, UNFINISHED
            plan = choose_plan(kind, board, memory, limits)
        state, _ = after_next_card(kind, board, memory, state_of(plan), rank)
    return turns, cards_not_home(board, state_of(best_node(kind, board, memory, limits.expansions, state)))
