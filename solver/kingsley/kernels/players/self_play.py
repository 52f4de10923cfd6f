"""A network learns from games that it plays itself, always going on from the state that it scores best."""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel
from kingsley.kernels.core.queue import dequeue, first_in_queue, queue_length
from kingsley.kernels.core.state import ANY_LAYOUT, State, state_of
from kingsley.kernels.core.tree import NO_LIMIT
from kingsley.kernels.core.visited import NO_NODE
from kingsley.kernels.expert.evaluation import list_all_features, output_line_of
from kingsley.kernels.expert.features import COLUMNS
from kingsley.kernels.expert.later_turns import after_next_card, best_node, chance_at, plan_after_card
from kingsley.kernels.expert.limits import SearchLimits
from kingsley.kernels.expert.memory import ExpertMemory
from kingsley.kernels.expert.plans import begin_game, begin_turn
from kingsley.kernels.expert.turns import as_scored, rank_plans
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.evaluation import SCORE_PER_LOGIT, chance_of
from kingsley.kernels.scoring.features import FEATURE_ROWS, list_features, phase_of
from kingsley.kernels.search.costs import FreeMoves
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.slices import KEEPS_NOTHING, WON, begin_search
from kingsley.kernels.search.successors import after_stock_card, cards_not_home
from kingsley.kernels.search.sweep import BeamSettings, begin_layer, expand_layer, rank_layer

NO_FEATURE = -1  # This ends a list of features.
UNFINISHED = -1  # This stands in place of the number of cards left.
_MAX_FEATURES = 256  # Only a waste of some thirty cards gives more, and the rest are then left out.
_CARELESS_EXPANSIONS = 4
_RIVALS_PLACES = 1, 2, 1, 3  # Turn after turn, the rival is this many places behind the best plan.
_RIVALS_MARGIN = 1.2 * SCORE_PER_LOGIT  # A plan that is further behind is no rival.
_SURE = 0.005  # A result is all but sure if its chance is this close to 0 or 1.


class Samples(NamedTuple):
    """Each row is one state. A *rival* belongs to the row before it: it stands for a plan that was not followed."""

    features: Array  # Each is a row of the weights times COLUMNS, plus its column. The solver's are all in the first.
    outputs: Array  # This line of the weights gives the state's output.
    values: Array  # This is its chance of winning. For a rival, it is the chance after the next card.
    is_rival: Array


def new_samples(count: int) -> Samples:
    features = np.empty((count, _MAX_FEATURES), np.int32)
    return Samples(features, np.empty(count, np.int32), np.empty(count, np.float32), np.empty(count, np.bool_))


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
    samples.is_rival[row] = False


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
    """Record the best state before each stock card, and a rival. Returns the number of samples, and the cards left."""
    visited = memory.tree.visited
    state = begin_game(kind, board, memory, position)
    rows = sure_turns = 0
    for rank in position.stock:
        begin_turn(memory, state)
        if state.dealt < sampling.careless_turns:
            best_node(kind, board, memory, _CARELESS_EXPANSIONS, state)
            end = state_of(visited.nodes[visited.used.nodes - 1])
        else:
            best_node(kind, board, memory, limits.expansions, state)
            plan, rival = _best_plan_and_rival(memory, state)
            end = state_of(visited.nodes[plan])
            _record_plan(kind, board, memory, samples, rows, plan)
            if not sampling.too_hard <= samples.values[0] <= sampling.too_easy:
                return 0, 0
            sure_turns += int64(abs(samples.values[rows] - 0.5) > 0.5 - _SURE)
            rows += 1
            if sure_turns > sampling.max_sure_turns:
                return rows, UNFINISHED
            if rival != NO_NODE:
                _record_plan(kind, board, memory, samples, rows, rival)
                reply = plan_after_card(kind, board, memory, limits, state_of(visited.nodes[rival]), rank)
                samples.values[rows] = chance_at(board, reply)
                samples.is_rival[rows] = True
                rows += 1
        state, _ = after_next_card(kind, board, memory, end, rank)
    begin_turn(memory, state)
    last = visited.nodes[best_node(kind, board, memory, limits.expansions, state)]
    return rows, cards_not_home(board, state_of(last))


@kernel
def _best_plan_and_rival(memory: ExpertMemory, state: State) -> tuple[int, int]:
    """Return the best plan of the last search, and a rival or NO_NODE."""
    queue = memory.tree.queue
    rank_plans(memory)
    best_score, best = dequeue(queue)
    rival = NO_NODE
    for _ in range(min(_RIVALS_PLACES[state.dealt % len(_RIVALS_PLACES)], queue_length(queue))):
        score, plan = dequeue(queue)
        if score > best_score - _RIVALS_MARGIN:
            rival = plan
    return best, rival


@kernel
def _record_plan(kind: Kind, board: Record, memory: ExpertMemory, samples: Samples, row: int, plan: int) -> None:
    """Record the best state that the plan keeps in reach, since the plan is judged by that."""
    stacks, evaluator = memory.store.stacks, memory.evaluator
    node = memory.tree.visited.nodes[memory.best_in_reach[plan]]
    state = as_scored(kind, board, stacks, state_of(node))
    count = list_all_features(kind, board, stacks, evaluator, state)
    _record(samples, row, evaluator.feature_list.features[:count], 1, output_line_of(board, state), int64(node.score))
