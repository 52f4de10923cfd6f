"""These kernels describe a state to the expert's network.

A feature is a row of the weights, and a column: one for each rank, and one for the table as a whole. A row means the
same in every rank's column, so what the network learns about a buried 5 holds for a buried 9. A weights file keeps
FEATURES, and is refused if that differs. So rename a group when its meaning changes.
"""

from itertools import accumulate
from math import prod

import numpy as np

from kingsley.kernels.core.board import MAX_RESERVES, MAX_STOCK, RESERVE_SIZE, reserve_cards
from kingsley.kernels.core.counts import ACE, KING, PILES_PER_SEQUENCE, WALLS, Counts, count_of, one_card
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.layouts import wanted_ranks, with_all_pairs_placed
from kingsley.kernels.core.moves import ANY_FOUNDATION, RESERVE, WASTE, is_barred
from kingsley.kernels.core.state import ANY_LAYOUT, EMPTY, State, cards_home, height_of
from kingsley.kernels.kinds.interface import (
    TABLEAU_FEATURES,
    Kind,
    accepted_ranks,
    crowding,
    excess,
    pool_in,
    spaces,
    tableau_cards,
    tableau_features,
)
from kingsley.kernels.scoring.features import PHASES, clamped, phase_of, stock_size_class

COLUMNS = 16  # The ranks come first, and the last is the whole table.
# Each quantity can take this many values. Larger ones count as the last.
_COPIES, _SLOPES, _HELD, _WANTS, _DEPTHS, _HEIGHTS, _CROWDINGS = 13, 5, 4, 5, 8, 16, 16
_STOCK_SIZES, _WASTE_SIZES, _SPACES, _EXCESSES, _POOLS, _RULES = 64, 48, 7, 8, 7, 5
_A_WASTE, _A_RESERVE, _WITHOUT_PARKING, _PILES = 0, 1, 2, 4  # A card's pile is one of the first two, plus the third.
_FULL_CELLS = 7  # This is the crowding of a pool that just fills the cells.
_FEATURES_PER_CARD, _POOLS_PER_CARD = 3, 2

_GROUPS = {  # Each has the number of values of each quantity that goes into the number of its rows.
    "tableau": [TABLEAU_FEATURES],
    # These go in a rank's column:
    "cards in the pool": [KING, _COPIES],
    "foundations on either side, cards held, room": [_SLOPES, _SLOPES, _HELD, 2, 2],
    "cards in the stock": [_COPIES, PHASES],
    "piles that want it": [_WANTS, _WANTS],
    "a card's depth, and the crowding when it is reached": [_PILES, _DEPTHS, _CROWDINGS],
    "a card's height": [_PILES, _HEIGHTS],
    # These go in the whole table's:
    "a card's height, and the crowding if it is left to the end": [_PILES, _HEIGHTS, _CROWDINGS],
    "pools": [_POOLS, 2 * _CROWDINGS],
    "stock size": [_STOCK_SIZES],
    "waste size": [_WASTE_SIZES],
    "reserve heights": [RESERVE_SIZE + 1, PHASES],
    "spaces and room": [_SPACES, _EXCESSES],
    "tableau piles": [_SPACES],
    "rules": [_RULES],
}
FEATURES = {"rows": list(map(list, _GROUPS.items())), "places": COLUMNS, "phases": PHASES}
# The tableau's rows come first. These are the first rows of the other groups, in the same order, and then their end.
(
    _IN_POOL,
    _AROUND,
    _IN_STOCK,
    _WANTED,
    _DEPTH,
    _HEIGHT,
    _LEFT_TO_THE_END,
    _POOL,
    _STOCK_SIZE,
    _WASTE_SIZE,
    _RESERVE_HEIGHT,
    _SPACE,
    _TABLEAU_PILES,
    _RULE,
    FEATURE_ROWS,
) = accumulate(map(prod, _GROUPS.values()))

_MAX_CARDS = MAX_STOCK + MAX_RESERVES * RESERVE_SIZE
FEATURE_LIST = np.dtype(
    [
        ("features", "i8", (_FEATURES_PER_CARD * _MAX_CARDS + 128,)),
        ("pools", "i8", (_POOLS + _POOLS_PER_CARD * _MAX_CARDS,)),
    ]
)


@kernel
def _at_rank(rank: int, row: int) -> int:
    return row * COLUMNS + rank - ACE


@kernel
def _for_table(row: int) -> int:
    return row * COLUMNS + COLUMNS - 1


@kernel
def unseen_cards(kind: Kind, board: Record, stacks: Array, state: State) -> Counts:
    """Return the cards of the stock, as worked out from those that have been seen."""
    seen = pool_in(kind, stacks, state) + stacks[state.waste].cards + reserve_cards(board, state.reserves)
    return board.all_cards - seen


@routine
def list_features(kind: Kind, board: Record, stacks: Array, feature_list: Record, state: State) -> int:
    """Write the state's features to `feature_list.features`, and return their number."""
    features = feature_list.features
    count = _describe_piles(kind, board, stacks, feature_list, state)
    count = _describe_ranks(kind, board, stacks, state, features, count)

    # The rest are written as bare rows, and then put in the whole table's column.
    first_row = count
    count = tableau_features(kind, stacks, state, features, count)
    count = _describe_sizes(kind, board, stacks, state, features, count)
    count = _describe_rules(board, features, count)
    for index in range(first_row, count):
        features[index] = _for_table(features[index])
    return count


@kernel
def _describe_ranks(kind: Kind, board: Record, stacks: Array, state: State, features: Array, count: int) -> int:
    """Describe where the cards of each rank are, and how the foundations lie around it."""
    home = cards_home(state)
    held = tableau_cards(kind, stacks, state)
    unseen = unseen_cards(kind, board, stacks, state)
    accepted = accepted_ranks(kind, stacks, state)
    has_room = int64(excess(kind, home) < 0)
    phase = phase_of(board, state)
    for rank in range(ACE, KING + 1):
        lowest_slope = count_of(home, rank) - _SLOPES // 2
        left = clamped(count_of(home | WALLS, rank - 1) - lowest_slope, _SLOPES)
        right = clamped(count_of(home | WALLS, rank + 1) - lowest_slope, _SLOPES)
        around = (left * _SLOPES + right) * _HELD + min(count_of(held, rank), _HELD - 1)
        features[count] = _at_rank(rank, _IN_POOL + (rank - ACE) * _COPIES + count_of(home + held, rank))
        features[count + 1] = _at_rank(rank, _AROUND + 4 * around + 2 * has_room + ((accepted >> rank) & 1))
        features[count + 2] = _at_rank(rank, _IN_STOCK + count_of(unseen, rank) * PHASES + phase)
        count += 3

    if state.layout != ANY_LAYOUT:
        rising, falling = wanted_ranks(board, with_all_pairs_placed(state.layout))
        for rank in range(ACE, KING + 1):
            up = min(count_of(rising, rank), _WANTS - 1)
            down = min(count_of(falling, rank), _WANTS - 1)
            features[count] = _at_rank(rank, _WANTED + up * _WANTS + down)
            count += 1
    return count


@kernel
def _describe_piles(kind: Kind, board: Record, stacks: Array, feature_list: Record, state: State) -> int:
    """Describe each card of the waste and the reserves, and how crowded some later pools would be."""
    features, pools = feature_list.features, feature_list.pools
    part = stacks[state.waste]
    in_reserves = reserve_cards(board, state.reserves)
    pool = pool_in(kind, stacks, state)
    pools[0] = pool
    pools[1] = pool + part.cards
    pools[2] = pool + in_reserves
    pools[3] = board.all_cards - pool
    pools[4] = board.all_cards - part.cards
    pools[5] = board.all_cards - in_reserves
    pools[6] = board.all_cards - part.cards - in_reserves

    # Each card has two pools: one after digging down to it now, and one if it is left to the end with those under it.
    cards = 0
    dug = pool
    pile = _A_WASTE + _WITHOUT_PARKING * int64(is_barred(board, WASTE))
    while part.rank != EMPTY:
        dug += one_card(int64(part.rank))
        _describe_card(features, cards, pile, int64(part.rank), cards, int64(part.length))
        pools[_POOLS + _POOLS_PER_CARD * cards] = dug
        pools[_POOLS + _POOLS_PER_CARD * cards + 1] = board.all_cards - part.cards
        part = stacks[part.below]
        cards += 1
    pile = _A_RESERVE + _WITHOUT_PARKING * int64(is_barred(board, RESERVE))
    for reserve in range(board.reserve_count):
        dug = pool
        top = height_of(state.reserves, reserve)
        for height in range(top, 0, -1):
            dug += one_card(board.reserve[reserve, height])
            _describe_card(features, cards, pile, board.reserve[reserve, height], top - height, height)
            pools[_POOLS + _POOLS_PER_CARD * cards] = dug
            pools[_POOLS + _POOLS_PER_CARD * cards + 1] = board.all_cards - board.in_reserve[reserve, height]
            cards += 1

    for index in range(_POOLS + _POOLS_PER_CARD * cards):  # As a loop of its own, this compiles to vector instructions.
        pools[index] = crowding(kind, pools[index]) - kind.piles + _FULL_CELLS
    for card in range(cards):
        own_pools = _POOLS + _POOLS_PER_CARD * card
        features[_FEATURES_PER_CARD * card] += COLUMNS * clamped(pools[own_pools], _CROWDINGS)
        features[_FEATURES_PER_CARD * card + 1] += COLUMNS * clamped(pools[own_pools + 1], _CROWDINGS)
    count = _FEATURES_PER_CARD * cards
    for index in range(_POOLS):
        value = clamped(pools[index] + PILES_PER_SEQUENCE, 2 * _CROWDINGS)
        features[count + index] = _for_table(_POOL + index * 2 * _CROWDINGS + value)
    return count + _POOLS


@kernel
def _describe_card(features: Array, card: int, pile: int, rank: int, depth: int, height: int) -> None:
    """Write a card's three features. The crowding of its two pools is later added to the first two."""
    first = _FEATURES_PER_CARD * card
    from_top = pile * _DEPTHS + min(depth if depth < 4 else 2 + depth // 2, _DEPTHS - 1)
    from_bottom = pile * _HEIGHTS + min(height, _HEIGHTS) - 1
    features[first] = _at_rank(rank, _DEPTH + from_top * _CROWDINGS)
    features[first + 1] = _for_table(_LEFT_TO_THE_END + from_bottom * _CROWDINGS)
    features[first + 2] = _at_rank(rank, _HEIGHT + from_bottom)


@kernel
def _describe_sizes(kind: Kind, board: Record, stacks: Array, state: State, features: Array, count: int) -> int:
    piles_in_use = excess(kind, cards_home(state)) + PILES_PER_SEQUENCE
    features[count] = _STOCK_SIZE + stock_size_class(board.stock_size - state.dealt)
    features[count + 1] = _WASTE_SIZE + min(int64(stacks[state.waste].length), _WASTE_SIZES - 1)
    features[count + 2] = _SPACE + spaces(kind, state) * _EXCESSES + clamped(piles_in_use, _EXCESSES)
    features[count + 3] = _TABLEAU_PILES + kind.piles
    count += 4
    for reserve in range(board.reserve_count):
        features[count] = _RESERVE_HEIGHT + height_of(state.reserves, reserve) * PHASES + phase_of(board, state)
        count += 1
    return count


@kernel
def _describe_rules(board: Record, features: Array, count: int) -> int:
    rules = (
        is_barred(board, ANY_FOUNDATION),
        is_barred(board, RESERVE),
        is_barred(board, WASTE),
        board.no_transfer != 0,
        board.refills_waste != 0,
    )
    for rule, is_in_force in enumerate(rules):
        if is_in_force:
            features[count] = _RULE + rule
            count += 1
    return count
