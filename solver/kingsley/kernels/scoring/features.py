"""These kernels describe a state to the solver's network. Each feature that is present is a row of its weights.

Each group of features has a block of rows. After any change here, all the weights must be fitted again. A weights file
keeps FEATURES, and is refused if that differs. So rename a group when its meaning changes.
"""

from itertools import accumulate
from math import prod
from typing import NamedTuple

import numpy as np

from kingsley.kernels.bounds.deadlines import deadline_of, first_too_late
from kingsley.kernels.core.board import reserve_cards
from kingsley.kernels.core.counts import ACE, KING, PILES_PER_SEQUENCE, Counts, count_of, one_card
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.layouts import has_unplaced_pair, wanted_ranks
from kingsley.kernels.core.stacks import DEADLINE_LEVELS
from kingsley.kernels.core.state import ANY_LAYOUT, EMPTY, State, cards_home, height_of
from kingsley.kernels.kinds.interface import (
    TABLEAU_FEATURES,
    Kind,
    accepted_ranks,
    crowding,
    excess,
    pool_in,
    tableau_features,
)
from kingsley.kernels.scoring.future_pools import FUTURE_POOLS, MAX_POOLS, list_face_up_pools, list_stock_pools

PHASES = 8
# Each quantity can take this many values. Larger ones count as the last.
_RANKS, _HEIGHTS, _COPIES, _RESERVE_COPIES, _SLOPES, _FITS, _CROWDINGS = 14, 14, 13, 6, 7, 6, 24
_STOCK_SIZES, _WASTE_SIZES, _WASTE_PLACES, _SLACKS, _ENDINGS = 64, 48, 16, 24, 3
_WANTS, _FREEABLE_CELLS = 3, 11
_WASTE_TOP, _RESERVE_TOP, _STOCK_TOP = 6, 3, 3  # This many cards of each pile are described one by one.
_DEADLINE_VIEWS = 4
_EVERY_RANK = -1

_GROUPS = {  # Each has the number of values of each quantity that goes into the number of its rows.
    "tableau": [TABLEAU_FEATURES],
    "piles that want a rank": [KING, _WANTS, _WANTS],
    "cells that can be freed": [_FREEABLE_CELLS],
    "stock size": [_STOCK_SIZES],
    "cards played": [_RANKS, _COPIES],
    "slopes of the pool": [_RANKS, _SLOPES],
    "cards in the stock": [_RANKS, _COPIES],
    "cards in the reserves": [_RANKS, _RESERVE_COPIES],
    "waste size": [_WASTE_SIZES],
    "pairs in the waste": [_RANKS, _RANKS],
    "top of the waste": [_WASTE_TOP, _RANKS, _FITS],
    "reserve heights": [_HEIGHTS, PHASES],
    "tops of the reserves": [_RESERVE_TOP, _RANKS, _FITS],
    "top of the stock": [_STOCK_TOP, _RANKS, _FITS],
    "waste left to the end": [_WASTE_PLACES, _CROWDINGS],
    "time before deadlines": [DEADLINE_LEVELS, _DEADLINE_VIEWS, _ENDINGS, _SLACKS],
    "future pools": [MAX_POOLS, _CROWDINGS],
}
FEATURES = {"rows": list(map(list, _GROUPS.items())), "future pools": FUTURE_POOLS, "phases": PHASES}
# The tableau's rows come first. These are the first rows of the other groups, in the same order, and then their end.
(
    _WANTED,
    _FREEABLE,
    _STOCK_LEFT,
    _HOME,
    _SLOPE,
    _IN_STOCK,
    _IN_RESERVES,
    _WASTE_SIZE,
    _WASTE_PAIR,
    _WASTE_CARD,
    _RESERVE_HEIGHT,
    _RESERVE_CARD,
    _STOCK_CARD,
    _LEFT_TO_THE_END,
    _SLACK,
    _FUTURE_POOL,
    FEATURE_ROWS,
) = accumulate(map(prod, _GROUPS.values()))

_MAX_FEATURES = 512
FEATURE_LIST = np.dtype([("features", "i8", (_MAX_FEATURES,)), ("future_pools", "i8", (MAX_POOLS,))])


class _Accepted(NamedTuple):
    """Each field has a bit for each rank that those piles accept."""

    tableau: int
    foundations: int  # All bits are set unless the state has a layout.


@kernel
def phase_of(board: Record, state: State) -> int:
    """Return the number of stock cards left, on a scale that is finer towards the end."""
    left = board.stock_size - state.dealt
    return min(left // 5 if left < 10 else (left + 10) // 10, PHASES - 1)


@kernel
def stock_size_class(left: int) -> int:
    """Count the last 16 cards of the stock one by one, and the others two by two."""
    return min(left if left < 16 else 8 + left // 2, _STOCK_SIZES - 1)


@kernel
def clamped(value: int, values: int) -> int:
    """Bring the value into the range from 0 to values - 1."""
    return min(max(value, 0), values - 1)


@kernel
def list_features(
    kind: Kind, board: Record, stacks: Array, deadlines: Array, feature_list: Record, sees_deadlines: bool, state: State
) -> int:
    """Write the state's features to `feature_list.features`, and return their number."""
    features, pools = feature_list.features, feature_list.future_pools
    home = cards_home(state)
    pool = pool_in(kind, stacks, state)
    waste = stacks[state.waste]
    in_reserves = reserve_cards(board, state.reserves)
    in_stock = board.all_cards - pool - waste.cards - in_reserves
    stock_left = board.stock_size - state.dealt

    features[0] = _STOCK_LEFT + stock_size_class(stock_left)
    features[1] = _WASTE_SIZE + min(int64(waste.length), _WASTE_SIZES - 1)
    count = _describe_ranks(features, 2, home, pool, in_stock, in_reserves)
    count = tableau_features(kind, stacks, state, features, count)
    wanted = _EVERY_RANK
    if state.layout != ANY_LAYOUT and not has_unplaced_pair(state.layout):
        count, wanted = _describe_layout(board, state.layout, pool - home, features, count)

    accepted = _Accepted(accepted_ranks(kind, stacks, state), wanted)
    count = _describe_waste(kind, board, stacks, state, accepted, features, count)
    count = _describe_reserves(kind, board, state, accepted, features, count)
    for depth in range(min(stock_left, _STOCK_TOP)):
        features[count] = _STOCK_CARD + _card_row(kind, state, accepted, board.stock[state.dealt + depth], depth)
        count += 1
    if sees_deadlines:
        count = _describe_deadlines(board, stacks, deadlines, state, features, count)

    pool_count = list_face_up_pools(board, pools, stacks, state, home, pool)
    pool_count = list_stock_pools(board, pools, pool_count, state, pool, waste.cards, in_reserves)
    for index in range(pool_count):  # As a loop of its own, this compiles to vector instructions.
        pools[index] = _crowding_class(kind, pools[index])
    for index in range(pool_count):
        features[count + index] = _FUTURE_POOL + index * _CROWDINGS + pools[index]
    return count + pool_count


@kernel
def _crowding_class(kind: Kind, pool: Counts) -> int:
    return clamped(crowding(kind, pool) + PILES_PER_SEQUENCE, _CROWDINGS)


@kernel
def _card_row(kind: Kind, state: State, accepted: _Accepted, rank: int, depth: int) -> int:
    """Describe a card by its depth and rank, and by how readily the foundations and the tableau take it."""
    strains = _FITS // 2
    strain = clamped(excess(kind, cards_home(state) + one_card(rank)) + 1, strains)
    if not (accepted.foundations >> rank) & 1:
        strain = strains - 1
    fits_tableau = (accepted.tableau >> rank) & 1
    return (depth * _RANKS + rank) * _FITS + 2 * strain + fits_tableau


@kernel
def _describe_ranks(
    features: Array, count: int, home: Counts, pool: Counts, in_stock: Counts, in_reserves: Counts
) -> int:
    """Describe where the cards of each rank are."""
    for rank in range(ACE, KING + 1):
        first = count + 4 * (rank - ACE)
        next_rank = rank + 1 if rank < KING else ACE
        slope = count_of(pool, rank) - count_of(pool, next_rank)
        reserve_copies = min(count_of(in_reserves, rank), _RESERVE_COPIES - 1)
        features[first] = _HOME + rank * _COPIES + count_of(home, rank)
        features[first + 1] = _SLOPE + rank * _SLOPES + clamped(slope + _SLOPES // 2, _SLOPES)
        features[first + 2] = _IN_STOCK + rank * _COPIES + count_of(in_stock, rank)
        features[first + 3] = _IN_RESERVES + rank * _RESERVE_COPIES + reserve_copies
    return count + 4 * KING


@routine
def _describe_layout(board: Record, layout: int, in_tableau: Counts, features: Array, count: int) -> tuple[int, int]:
    """Describe how many piles of each direction want each rank. Returns the new count, and a bit for each such rank."""
    rising, falling = wanted_ranks(board, layout)
    wanted = freeable_cells = 0
    for rank in range(ACE, KING + 1):
        up = min(count_of(rising, rank), _WANTS - 1)
        down = min(count_of(falling, rank), _WANTS - 1)
        features[count + rank - ACE] = _WANTED + ((rank - ACE) * _WANTS + up) * _WANTS + down
        wanted |= int64(up + down > 0) << rank
        freeable_cells += min(up + down, count_of(in_tableau, rank))
    features[count + KING] = _FREEABLE + min(freeable_cells, _FREEABLE_CELLS - 1)
    return count + KING + 1, wanted


@kernel
def _describe_waste(
    kind: Kind, board: Record, stacks: Array, state: State, accepted: _Accepted, features: Array, count: int
) -> int:
    """Describe each card with the one under it, and how hard it would be to leave it and those under it until last."""
    part = stacks[state.waste]
    depth = 0
    while part.rank != EMPTY:
        rank = int64(part.rank)
        if depth < _WASTE_TOP:
            features[count] = _WASTE_CARD + _card_row(kind, state, accepted, rank, depth)
            count += 1
        if part.notes.crowding_if_last == 0:  # It is stored one higher, since 0 means that it is not known yet.
            part.notes.crowding_if_last = 1 + min(_crowding_class(kind, board.all_cards - part.cards), _CROWDINGS - 2)
        height = min(int64(part.length), _WASTE_PLACES) - 1
        features[count] = _WASTE_PAIR + rank * _RANKS + int64(stacks[part.below].rank)
        features[count + 1] = _LEFT_TO_THE_END + height * _CROWDINGS + int64(part.notes.crowding_if_last)
        count += 2
        part = stacks[part.below]
        depth += 1
    return count


@kernel
def _describe_reserves(
    kind: Kind, board: Record, state: State, accepted: _Accepted, features: Array, count: int
) -> int:
    for reserve in range(board.reserve_count):
        height = height_of(state.reserves, reserve)
        features[count] = _RESERVE_HEIGHT + height * PHASES + phase_of(board, state)
        count += 1
        for depth in range(min(height, _RESERVE_TOP)):
            rank = board.reserve[reserve, height - depth]
            features[count] = _RESERVE_CARD + _card_row(kind, state, accepted, rank, depth)
            count += 1
    return count


@kernel
def _describe_deadlines(
    board: Record, stacks: Array, deadlines: Array, state: State, features: Array, count: int
) -> int:
    """Describe the time left to clear the waste: as it is, less its top three cards, and with half or no reserves."""
    waste = stacks[state.waste]
    less_three = stacks[stacks[stacks[waste.below].below].below]
    half_reserves = (state.reserves >> 1) & 0x777
    for level in range(DEADLINE_LEVELS):
        views = (
            deadline_of(deadlines, waste, state.reserves, level),
            deadline_of(deadlines, less_three, state.reserves, level),
            deadline_of(deadlines, waste, half_reserves, level),
            deadline_of(deadlines, waste, 0, level),
        )
        for view in range(_DEADLINE_VIEWS):
            slack = max(first_too_late(views[view]) - state.dealt, 0)
            slack_class = min(slack if slack < 8 else 6 + slack // 4, _SLACKS - 1)
            outlasts_stock = clamped(views[view] + 1 - 2 * board.stock_size, _ENDINGS)
            block = (level * _DEADLINE_VIEWS + view) * _ENDINGS + outlasts_stock
            features[count] = _SLACK + block * _SLACKS + slack_class
            count += 1
    return count
