"""The games that a network learns from: it plays them itself, going on from the state that it likes best."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.counts import ALL_RANKS, total
from kingsley.engine.core.jit import Array, Record, entry, kernel, wide
from kingsley.engine.core.queue import next_in
from kingsley.engine.core.state import State, state_of
from kingsley.engine.core.tree import NO_LIMIT, clear_tree
from kingsley.engine.expert.features import PLACES
from kingsley.engine.expert.plans import Thought, after_card, begin, best_node, choose
from kingsley.engine.expert.turns import Mind, describe
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.scoring.evaluation import chance_of
from kingsley.engine.scoring.features import FEATURE_ROWS, list_features, phase_of
from kingsley.engine.search.common import WON, first_state
from kingsley.engine.search.settings import KEEPS_NOTHING, Settings
from kingsley.engine.search.space import Space
from kingsley.engine.search.successors import turned
from kingsley.engine.search.sweep import expand_layer, rank_layer, start_layer

NO_FEATURE = -1  # Ends a list of features.
UNFINISHED = -1  # In place of the number of cards left.
_MAX_FEATURES = 256  # Only a waste of over thirty cards gives more, and the rest are then left out.
_CARELESS_EXPANSIONS = 4
_SURE = 0.005  # A chance that is this close to 0 or 1.


class Samples(NamedTuple):
    """One state in each row."""

    features: Array  # Each is a row of the weights times PLACES, plus its place. The solver's all have the first.
    outputs: Array  # Its output line,
    values: Array  # and its chance of winning.


def new_samples(count: int) -> Samples:
    return Samples(np.empty((count, _MAX_FEATURES), np.int32), np.empty(count, np.int32), np.empty(count, np.float32))


class Lesson(NamedTuple):
    """How one game is to go. The solver's use only the first field."""

    too_easy: float  # A deal whose first value is above this gives no samples.
    too_hard: float  # Nor does one below this.
    careless_turns: int  # At the start. They give none either, but lead to positions that people reach.
    patience: int  # After so many turns with the result all but sure, the game is left UNFINISHED.


@kernel
def _record(samples: Samples, turn: int, features: Array, factor: int, output: int, score: int) -> None:
    for index in range(_MAX_FEATURES):
        samples.features[turn, index] = factor * features[index] if index < len(features) else NO_FEATURE
    samples.outputs[turn], samples.values[turn] = output, chance_of(score)


@kernel
def _cards_left(board: Record, state: State) -> int:
    return total(board.all_cards - (state.foundations & ALL_RANKS))


@entry
def play_as_solver(
    kind: Kind, board: Record, space: Space, settings: Settings, deal: Deal, lesson: Lesson, samples: Samples
) -> tuple[int, int]:
    """Record the state before each stock card. Returns the number of samples, and of cards left at the end."""
    visited, feature_list, deadlines = space.tree.visited, space.scorer.feature_list, space.bounds.deadlines.rows
    state, turns = first_state(kind, board, space, deal, KEEPS_NOTHING), 0
    while True:
        start_layer(kind, board, space, settings, state)
        if expand_layer(kind, board, space, settings, NO_LIMIT)[0] == WON:
            return turns, 0
        if visited.used.nodes == 0:
            break
        rank_layer(space.tree)
        best = visited.nodes[next_in(space.tree.queue)]
        state = state_of(best)
        if state.dealt == board.stock_size:
            break
        count = list_features(kind, board, space.store.stacks, deadlines, feature_list, settings.uses_deadlines, state)
        output = FEATURE_ROWS + phase_of(board, state)
        _record(samples, turns, feature_list.features[:count], PLACES, output, wide(best.score))
        if samples.values[0] > lesson.too_easy:
            return 0, 0
        state, turns = turned(kind, board, space.store, state, board.stock[state.dealt], False)[0], turns + 1
    return turns, _cards_left(board, state)


@entry
def play_as_expert(
    kind: Kind, board: Record, mind: Mind, thought: Thought, deal: Deal, lesson: Lesson, samples: Samples
) -> tuple[int, int]:
    """The same. The state recorded is that with the best score, whichever plan is then followed: so that score comes
    to be the expert's chance of winning from the position.
    """
    visited, state, turns, sure_turns = mind.tree.visited, begin(kind, board, mind, deal), 0, 0
    for rank in deal.stock:
        clear_tree(mind.tree)
        if state.dealt < lesson.careless_turns:
            best_node(kind, board, mind, _CARELESS_EXPANSIONS, state)
            plan = visited.nodes[visited.used.nodes - 1]
        else:
            best = best_node(kind, board, mind, thought.expansions, state)
            count, output = describe(kind, board, mind, state_of(best))
            _record(samples, turns, mind.feature_list.features[:count], 1, output, wide(best.score))
            if not lesson.too_hard <= samples.values[0] <= lesson.too_easy:
                return 0, 0
            turns, sure_turns = turns + 1, sure_turns + wide(abs(samples.values[turns] - 0.5) > 0.5 - _SURE)
            if sure_turns > lesson.patience:
                return turns, UNFINISHED
            plan = choose(kind, board, mind, thought)
        state = after_card(kind, board, mind, state_of(plan), rank)[0]
    return turns, _cards_left(board, state_of(best_node(kind, board, mind, thought.expansions, state)))
