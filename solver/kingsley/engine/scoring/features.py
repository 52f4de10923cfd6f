"""What the solver's network knows of a state: a list of rows of the network's weights.

Each group of features has a block of rows. Changing anything here means fitting all the weights again. A weights file
keeps FEATURES, and is refused where that differs: so rename a group whose meaning changes.
"""

from itertools import accumulate
from math import prod
from typing import NamedTuple

import numpy as np

from kingsley.engine.bounds.deadlines import deadline_of
from kingsley.engine.core.board import reserve_cards
from kingsley.engine.core.counts import ACE, ALL_RANKS, KING, PILES_PER_SEQUENCE, Counts, count_of, one
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.layouts import has_unplaced_pair, wanted_ranks
from kingsley.engine.core.stacks import LEVELS
from kingsley.engine.core.state import EMPTY, LOOSE, State, height_of
from kingsley.engine.kinds.interface import (
    TABLEAU_FEATURES,
    Kind,
    accepted_ranks,
    crowding,
    excess,
    tableau_cards,
    tableau_features,
)
from kingsley.engine.scoring.future_pools import FUTURE_POOLS, MAX_POOLS, list_face_up_pools, list_stock_pools

PHASES = 8
# How many values each quantity can take. Larger ones count as the last.
_RANKS, _HEIGHTS, _COPIES, _RESERVE_COPIES, _SLOPES, _FITS, _CROWDINGS = 14, 14, 13, 6, 7, 6, 24
_STOCK_SIZES, _WASTE_SIZES, _WASTE_PLACES, _SLACKS, _ENDINGS = 64, 48, 16, 24, 3
_WASTE_TOP, _RESERVE_TOP, _STOCK_TOP = 6, 3, 3  # How many cards of each are described one by one.
_DEADLINE_VIEWS = 4
_WANTS, _FREEABLE_CELLS = 3, 11

_GROUPS = {  # With the values of each quantity that goes into a row's number.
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
    "time before deadlines": [LEVELS, _DEADLINE_VIEWS, _ENDINGS, _SLACKS],
    "future pools": [MAX_POOLS, _CROWDINGS],
}
FEATURES = {"rows": list(map(list, _GROUPS.items())), "future pools": FUTURE_POOLS, "phases": PHASES}
# The first row of each group after the tableau's.
_FIRST_ROWS = tuple(accumulate(map(prod, _GROUPS.values())))
_WANTED, _FREEABLE, _STOCK_LEFT, _PLAYED, _SLOPE, _IN_STOCK, _IN_RESERVES, _WASTE_SIZE, _WASTE_PAIR = _FIRST_ROWS[:9]
_WASTE_CARD, _RESERVE_HEIGHT, _RESERVE_CARD, _STOCK_CARD, _LEFT_TO_THE_END, _SLACK, _FUTURE_POOL = _FIRST_ROWS[9:-1]
FEATURE_ROWS = _FIRST_ROWS[-1]

_MAX_FEATURES = 512
FEATURE_LIST = np.dtype([("features", "i8", (_MAX_FEATURES,)), ("future_pools", "i8", (MAX_POOLS,))])


class _Takers(NamedTuple):
    """A bit for each rank."""

    tableau: int
    foundations: int  # All are set unless the state has a layout.


@kernel
def phase_of(board: Record, state: State) -> int:
    """The number of stock cards left, on a scale that is finer towards the end."""
    left = board.stock_size - state.dealt
    return min(left // 5 if left < 10 else (left + 10) // 10, PHASES - 1)


@kernel
def list_features(
    kind: Kind, board: Record, stacks: Array, deadlines: Array, feature_list: Record, sees_deadlines: bool, state: State
) -> int:
    """Write the state's features to `feature_list.features`, and return their number."""
    features, pools, foundations = feature_list.features, feature_list.future_pools, state.foundations & ALL_RANKS
    waste, in_reserves = stacks[state.waste], reserve_cards(board, state.reserves)
    pool = foundations + tableau_cards(kind, stacks, state)
    left, wanted = board.stock_size - state.dealt, -1

    features[0] = _STOCK_LEFT + min(left if left < 16 else 8 + left // 2, _STOCK_SIZES - 1)
    features[1] = _WASTE_SIZE + min(wide(waste.length), _WASTE_SIZES - 1)
    count = _describe_ranks(
        features, 2, foundations, pool, board.all_cards - pool - waste.cards - in_reserves, in_reserves
    )
    count = tableau_features(kind, stacks, state, features, count)
    if state.layout != LOOSE and not has_unplaced_pair(state.layout):
        count, wanted = _describe_layout(board, state.layout, pool - foundations, features, count)
    takers = _Takers(accepted_ranks(kind, stacks, state), wanted)
    count = _describe_waste(kind, board, stacks, state, takers, features, count)
    count = _describe_reserves(kind, board, state, takers, features, count)
    pool_count = list_face_up_pools(board, pools, stacks, state, foundations, pool)
    pool_count = list_stock_pools(board, pools, pool_count, state, pool, waste.cards, in_reserves)
    for depth in range(min(left, _STOCK_TOP)):
        features[count] = _STOCK_CARD + _card(kind, state, takers, board.stock[state.dealt + depth], depth)
        count += 1
    if sees_deadlines:
        count = _describe_deadlines(board, stacks, deadlines, state, features, count)
    for index in range(pool_count):  # A loop of its own, so that it compiles to vector instructions.
        pools[index] = _crowding(kind, pools[index])
    for index in range(pool_count):
        features[count + index] = _FUTURE_POOL + index * _CROWDINGS + pools[index]
    return count + pool_count


@kernel
def clamped(value: int, values: int) -> int:
    return min(max(value, 0), values - 1)


@kernel
def _crowding(kind: Kind, pool: Counts) -> int:
    return clamped(crowding(kind, pool) + PILES_PER_SEQUENCE, _CROWDINGS)


@kernel
def _card(kind: Kind, state: State, takers: _Takers, rank: int, depth: int) -> int:
    """A card's depth and rank, and how readily the foundations and the tableau take it."""
    strain = clamped(excess(kind, (state.foundations & ALL_RANKS) + one(rank)) + 1, _FITS // 2)
    strain = strain if takers.foundations >> rank & 1 else _FITS // 2 - 1
    return (depth * _RANKS + rank) * _FITS + 2 * strain + (takers.tableau >> rank & 1)


@kernel
def _describe_ranks(
    features: Array, count: int, played: Counts, pool: Counts, in_stock: Counts, in_reserves: Counts
) -> int:
    for rank in range(ACE, KING + 1):
        first, slope = count + 4 * (rank - ACE), count_of(pool, rank) - count_of(pool, rank + 1 if rank < KING else ACE)
        features[first] = _PLAYED + rank * _COPIES + count_of(played, rank)
        features[first + 1] = _SLOPE + rank * _SLOPES + clamped(slope + _SLOPES // 2, _SLOPES)
        features[first + 2] = _IN_STOCK + rank * _COPIES + count_of(in_stock, rank)
        features[first + 3] = (
            _IN_RESERVES + rank * _RESERVE_COPIES + min(count_of(in_reserves, rank), _RESERVE_COPIES - 1)
        )
    return count + 4 * KING


@routine
def _describe_layout(board: Record, layout: int, in_tableau: Counts, features: Array, count: int) -> tuple[int, int]:
    """How many piles of each direction want each rank. Returns the new count, and a bit for each wanted rank."""
    (rising, falling), wanted, freeable = wanted_ranks(board, layout), 0, 0
    for rank in range(ACE, KING + 1):
        up, down = min(count_of(rising, rank), _WANTS - 1), min(count_of(falling, rank), _WANTS - 1)
        features[count + rank - ACE] = _WANTED + ((rank - ACE) * _WANTS + up) * _WANTS + down
        wanted |= wide(up + down > 0) << rank
        freeable += min(up + down, count_of(in_tableau, rank))
    features[count + KING] = _FREEABLE + min(freeable, _FREEABLE_CELLS - 1)
    return count + KING + 1, wanted


@kernel
def _describe_waste(
    kind: Kind, board: Record, stacks: Array, state: State, takers: _Takers, features: Array, count: int
) -> int:
    """Each card with the one under it, and how hard it would be to leave it and those under it until last."""
    card, depth = stacks[state.waste], 0
    while card.rank != EMPTY:
        if depth < _WASTE_TOP:
            features[count] = _WASTE_CARD + _card(kind, state, takers, wide(card.rank), depth)
            count += 1
        if card.notes.end_level == 0:
            card.notes.end_level = 1 + min(_crowding(kind, board.all_cards - card.cards), _CROWDINGS - 2)
        features[count] = _WASTE_PAIR + wide(card.rank) * _RANKS + wide(stacks[card.below].rank)
        place = min(wide(card.length), _WASTE_PLACES) - 1
        features[count + 1] = _LEFT_TO_THE_END + place * _CROWDINGS + wide(card.notes.end_level)
        card, depth, count = stacks[card.below], depth + 1, count + 2
    return count


@kernel
def _describe_reserves(kind: Kind, board: Record, state: State, takers: _Takers, features: Array, count: int) -> int:
    for reserve in range(board.reserve_count):
        height = height_of(state.reserves, reserve)
        features[count] = _RESERVE_HEIGHT + height * PHASES + phase_of(board, state)
        count += 1
        for depth in range(min(height, _RESERVE_TOP)):
            rank = board.reserve[reserve, height - depth]
            features[count] = _RESERVE_CARD + _card(kind, state, takers, rank, depth)
            count += 1
    return count


@kernel
def _describe_deadlines(
    board: Record, stacks: Array, deadlines: Array, state: State, features: Array, count: int
) -> int:
    """The time left to clear the waste: as it is, less its top three cards, and with half or no reserves."""
    waste = stacks[state.waste]
    under = stacks[stacks[stacks[waste.below].below].below]
    for level in range(LEVELS):
        views = (
            deadline_of(deadlines, waste, state.reserves, level),
            deadline_of(deadlines, under, state.reserves, level),
            deadline_of(deadlines, waste, state.reserves >> 1 & 0x777, level),
            deadline_of(deadlines, waste, 0, level),
        )
        for view in range(_DEADLINE_VIEWS):
            slack = max((views[view] + 1 >> 1) - state.dealt, 0)
            ending = clamped(views[view] + 1 - 2 * board.stock_size, _ENDINGS)  # Whether it outlasts the stock.
            block = (level * _DEADLINE_VIEWS + view) * _ENDINGS + ending
            features[count] = _SLACK + block * _SLACKS + min(slack if slack < 8 else 6 + slack // 4, _SLACKS - 1)
            count += 1
    return count
