"""These kernels score states with the expert's network, and keep what many states have in common.

| Kept | For | Since |
| The first layer's sums of lasting features | Each bottom part of a reserve or the waste | Moves change only the tops |
| The backlog table | Each bottom part of the waste | It is the same for any foundations |
| The score | Each state that was met lately | The plans of a turn often lead to the same states |

For each length, only the last waste to be scored is kept. The wastes of one turn are all bottom parts of its first.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_array, new_record
from kingsley.kernels.core.board import MAX_RESERVES, MAX_STOCK, RESERVE_SIZE
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.state import EMPTY, State, height_of, key_of
from kingsley.kernels.core.tree import new_meter
from kingsley.kernels.core.visited import FIRST_SLOT_MASK, Visited, find_or_add, forget_states, new_visited
from kingsley.kernels.expert.backlog import BACKLOG_TABLE, fill_backlog_table, has_backlog
from kingsley.kernels.expert.features import (
    FEATURE_LIST,
    describe_reserve_card,
    describe_waste_card,
    list_changing_features,
)
from kingsley.kernels.expert.network import BLOCKS, OUTPUTS, add_features, output_of
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.evaluation import MAX_SCORE, OUTPUT_PER_SCORE
from kingsley.kernels.scoring.features import phase_of
from kingsley.kernels.scoring.network import BLOCK

_KEPT_SCORES = 1 << 14
_SCORES_FOR_NEXT_TURN = 256  # A larger table would crowd the weights out of the processor's cache.
_WASTE_LENGTHS, _RESERVE_HEIGHTS = MAX_STOCK + 1, RESERVE_SIZE + 1
_NO_WASTE = -1
_KEPT = np.dtype(
    [
        ("reserves", "i8"),  # No state that is scored has higher reserves than these.
        ("wastes", "i4", (_WASTE_LENGTHS,)),  # For each length, the sums and the backlog table are for this waste.
    ]
)


class Evaluator(NamedTuple):
    weights: Array
    feature_list: Record
    kept: Record
    sums: Array  # Those of the waste come first, by length, and then those of each reserve, by height.
    backlog_table: Record
    scores: Visited


def new_evaluator(weights: Array) -> Evaluator:
    return Evaluator(
        weights=weights,
        feature_list=new_record(FEATURE_LIST),
        kept=new_record(_KEPT),
        sums=new_array((_WASTE_LENGTHS + MAX_RESERVES * _RESERVE_HEIGHTS, BLOCKS, BLOCK), np.int16),
        backlog_table=new_record(BACKLOG_TABLE),
        scores=new_visited(new_meter(), _KEPT_SCORES, slots=4 * _KEPT_SCORES),
    )


@kernel
def _reserve_part(reserve: int, height: int) -> int:
    return _WASTE_LENGTHS + reserve * _RESERVE_HEIGHTS + height


@routine
def begin_evaluating(kind: Kind, board: Record, stacks: Array, evaluator: Evaluator) -> None:
    """Get ready for the game on the board."""
    _forget_scores(evaluator)
    evaluator.kept.reserves = board.first_reserves
    for length in range(_WASTE_LENGTHS):
        evaluator.kept.wastes[length] = _NO_WASTE if length > 0 else EMPTY
    if has_backlog(board):
        fill_backlog_table(kind, board, evaluator.backlog_table, stacks[EMPTY], board.first_reserves)
    for reserve in range(board.reserve_count):
        for height in range(1, height_of(board.first_reserves, reserve) + 1):
            count = describe_reserve_card(kind, board, reserve, height, evaluator.feature_list.features, 0)
            _store_sums(
                evaluator.sums, evaluator.weights, _reserve_part(reserve, height), evaluator.feature_list, count
            )


@kernel
def _forget_scores(evaluator: Evaluator) -> None:
    forget_states(evaluator.scores)
    evaluator.scores.used.slot_mask = FIRST_SLOT_MASK


@kernel
def note_real_turn(evaluator: Evaluator, state: State) -> None:
    """From now on, no state has higher reserves than this one."""
    evaluator.kept.reserves = state.reserves
    if evaluator.scores.used.nodes > _SCORES_FOR_NEXT_TURN:
        _forget_scores(evaluator)


@routine
def _store_sums(sums: Array, weights: Array, part: int, feature_list: Record, count: int) -> None:
    """Store the sums for a part of a pile: those for the part under its top card, plus the features of that card."""
    for block in range(BLOCKS):
        for unit in range(BLOCK):
            sums[part, block, unit] = sums[part - 1, block, unit]
    add_features(sums[part], weights, feature_list.features, count)


@kernel
def _keep_waste(kind: Kind, board: Record, stacks: Array, evaluator: Evaluator, waste: int) -> None:
    """Make the sums and the backlog table of this waste, after those of its bottom parts that are lacking."""
    kept = evaluator.kept
    while kept.wastes[stacks[waste].length] != waste:
        lowest = waste
        while kept.wastes[int64(stacks[lowest].length) - 1] != stacks[lowest].below:
            lowest = int64(stacks[lowest].below)
        length = int64(stacks[lowest].length)
        count = describe_waste_card(kind, board, stacks, lowest, evaluator.feature_list.features, 0)
        _store_sums(evaluator.sums, evaluator.weights, length, evaluator.feature_list, count)
        if has_backlog(board):
            fill_backlog_table(kind, board, evaluator.backlog_table, stacks[lowest], kept.reserves)
        kept.wastes[length] = lowest


@kernel
def output_line_of(board: Record, state: State) -> int:
    return OUTPUTS + phase_of(board, state)


@kernel
def network_score(kind: Kind, board: Record, stacks: Array, evaluator: Evaluator, state: State) -> int:
    """Return the log-odds of a win, as a score. There must be stock left."""
    scores = evaluator.scores
    if scores.used.nodes == _KEPT_SCORES:
        forget_states(scores)
    index, is_new = find_or_add(scores, key_of(state))
    if is_new:
        _keep_waste(kind, board, stacks, evaluator, state.waste)
        count = list_changing_features(kind, board, stacks, evaluator.backlog_table, evaluator.feature_list, state)
        parts = (
            int64(stacks[state.waste].length),
            _reserve_part(0, height_of(state.reserves, 0)),
            _reserve_part(1, height_of(state.reserves, 1)),
            _reserve_part(2, height_of(state.reserves, 2)),
        )
        features = evaluator.feature_list.features
        output = output_of(evaluator.weights, evaluator.sums, parts, features, count, output_line_of(board, state))
        scores.nodes[index].score = min(max(output // OUTPUT_PER_SCORE, -MAX_SCORE), MAX_SCORE)
    return int64(scores.nodes[index].score)


@kernel
def list_all_features(kind: Kind, board: Record, stacks: Array, evaluator: Evaluator, state: State) -> int:
    """List the changing features and then the lasting ones, as training needs them. Returns their number."""
    features = evaluator.feature_list.features
    _keep_waste(kind, board, stacks, evaluator, state.waste)
    count = list_changing_features(kind, board, stacks, evaluator.backlog_table, evaluator.feature_list, state)
    for reserve in range(board.reserve_count):
        for height in range(1, height_of(state.reserves, reserve) + 1):
            count = describe_reserve_card(kind, board, reserve, height, features, count)
    waste = state.waste
    while waste != EMPTY:
        count = describe_waste_card(kind, board, stacks, waste, features, count)
        waste = int64(stacks[waste].below)
    return count
