"""What the expert's network knows of a state.

A feature is a row of the weights and a place: a rank, or the table as a whole. A row means the same at every rank, so
what is learnt about a buried 5 holds for a buried 9. A weights file keeps FEATURES, and is refused where that differs:
so rename a group whose meaning changes.
"""

from itertools import accumulate
from math import prod

import numpy as np

from kingsley.engine.core.board import MAX_RESERVES, MAX_STOCK, RESERVE_SIZE, reserve_cards
from kingsley.engine.core.counts import ACE, ALL_RANKS, KING, PILES_PER_SEQUENCE, WALLS, Counts, count_of, one
from kingsley.engine.core.jit import Array, Record, kernel, routine, wide
from kingsley.engine.core.layouts import wanted_ranks, with_all_pairs_placed
from kingsley.engine.core.moves import ANY_FOUNDATION, RESERVE, WASTE, is_barred
from kingsley.engine.core.state import EMPTY, LOOSE, State, height_of
from kingsley.engine.kinds.interface import (
    TABLEAU_FEATURES,
    Kind,
    accepted_ranks,
    crowding,
    excess,
    spaces,
    tableau_cards,
    tableau_features,
)
from kingsley.engine.scoring.features import PHASES, clamped, phase_of

PLACES = 16  # The ranks come first, and the last is the whole table.
# How many values each quantity can take. Larger ones count as the last.
_COPIES, _SLOPES, _HELD, _WANTS, _DEPTHS, _HEIGHTS, _CROWDINGS = 13, 5, 4, 5, 8, 16, 16
_STOCK_SIZES, _WASTE_SIZES, _SPACES, _EXCESSES, _POOLS, _RULES = 64, 48, 7, 8, 7, 5
_PILES = 4  # The waste and a reserve, each with cards that may be parked and with cards that may not.
_ROOM = 7  # The crowding of a pool that just fills the cells.

_GROUPS = {  # With the values of each quantity that goes into a row's number.
    "tableau": [TABLEAU_FEATURES],
    # At a rank:
    "cards in the pool": [KING, _COPIES],
    "foundations on either side, cards held, room": [_SLOPES, _SLOPES, _HELD, 2, 2],
    "cards in the stock": [_COPIES, PHASES],
    "piles that want it": [_WANTS, _WANTS],
    "a card's depth, and the crowding when it is reached": [_PILES, _DEPTHS, _CROWDINGS],
    "a card's height": [_PILES, _HEIGHTS],
    # For the whole table:
    "a card's height, and the crowding if it is left to the end": [_PILES, _HEIGHTS, _CROWDINGS],
    "pools": [_POOLS, 2 * _CROWDINGS],
    "stock size": [_STOCK_SIZES],
    "waste size": [_WASTE_SIZES],
    "reserve heights": [RESERVE_SIZE + 1, PHASES],
    "spaces and room": [_SPACES, _EXCESSES],
    "tableau piles": [_SPACES],
    "rules": [_RULES],
}
FEATURES = {"rows": list(map(list, _GROUPS.items())), "places": PLACES, "phases": PHASES}
# The first row of each group after the tableau's.
_FIRST_ROWS = tuple(accumulate(map(prod, _GROUPS.values())))
_IN_POOL, _AROUND, _IN_STOCK, _WANTED, _DEPTH, _HEIGHT, _LEFT_TO_THE_END, _POOL = _FIRST_ROWS[:8]
_STOCK_SIZE, _WASTE_SIZE, _RESERVE_HEIGHT, _SPACE, _TABLEAU_PILES, _RULE, FEATURE_ROWS = _FIRST_ROWS[8:]

_MAX_CARDS = MAX_STOCK + MAX_RESERVES * RESERVE_SIZE
FEATURE_LIST = np.dtype(
    [
        ("features", "i8", (3 * _MAX_CARDS + 128,)),
        ("pools", "i8", (2 * _MAX_CARDS + _POOLS,)),  # The first few, and then two for each card.
    ]
)


@kernel
def _at(rank: int, row: int) -> int:
    return row * PLACES + rank - ACE


@kernel
def _overall(row: int) -> int:
    return row * PLACES + PLACES - 1


@kernel
def unseen_cards(kind: Kind, board: Record, stacks: Array, state: State) -> Counts:
    pool = (state.foundations & ALL_RANKS) + tableau_cards(kind, stacks, state)
    return board.all_cards - pool - stacks[state.waste].cards - reserve_cards(board, state.reserves)


@routine
def list_features(kind: Kind, board: Record, stacks: Array, feature_list: Record, state: State) -> int:
    """Write the state's features to `feature_list.features`, and return their number."""
    features = feature_list.features
    count = _describe_piles(kind, board, stacks, feature_list, state)
    count = _describe_ranks(kind, board, stacks, state, features, count)
    # The rest are for the whole table.
    first, count = count, tableau_features(kind, stacks, state, features, count)
    count = _describe_sizes(kind, board, stacks, state, features, count)
    count = _describe_rules(board, features, count)
    for index in range(first, count):
        features[index] = _overall(features[index])
    return count


@kernel
def _describe_ranks(kind: Kind, board: Record, stacks: Array, state: State, features: Array, count: int) -> int:
    played, held = state.foundations & ALL_RANKS, tableau_cards(kind, stacks, state)
    unseen, accepted = unseen_cards(kind, board, stacks, state), accepted_ranks(kind, stacks, state)
    has_room, phase = wide(excess(kind, played) < 0), phase_of(board, state)
    for rank in range(ACE, KING + 1):
        level = count_of(played, rank) - _SLOPES // 2
        left = clamped(count_of(played | WALLS, rank - 1) - level, _SLOPES)
        right = clamped(count_of(played | WALLS, rank + 1) - level, _SLOPES)
        around = (left * _SLOPES + right) * _HELD + min(count_of(held, rank), _HELD - 1)
        features[count] = _at(rank, _IN_POOL + (rank - ACE) * _COPIES + count_of(played + held, rank))
        features[count + 1] = _at(rank, _AROUND + 4 * around + 2 * has_room + (accepted >> rank & 1))
        features[count + 2] = _at(rank, _IN_STOCK + count_of(unseen, rank) * PHASES + phase)
        count += 3
    if state.layout != LOOSE:
        rising, falling = wanted_ranks(board, with_all_pairs_placed(state.layout))
        for rank in range(ACE, KING + 1):
            up, down = min(count_of(rising, rank), _WANTS - 1), min(count_of(falling, rank), _WANTS - 1)
            features[count] = _at(rank, _WANTED + up * _WANTS + down)
            count += 1
    return count


@kernel
def _describe_piles(kind: Kind, board: Record, stacks: Array, feature_list: Record, state: State) -> int:
    """Each card of the waste and the reserves, seen from the top of its pile and from the bottom."""
    features, pools, everything = feature_list.features, feature_list.pools, board.all_cards
    card, in_reserves = stacks[state.waste], reserve_cards(board, state.reserves)
    pool = (state.foundations & ALL_RANKS) + tableau_cards(kind, stacks, state)
    but_waste = everything - card.cards
    pools[0], pools[1], pools[2], pools[3] = pool, pool + card.cards, pool + in_reserves, everything - pool
    pools[4], pools[5], pools[6] = but_waste, everything - in_reserves, but_waste - in_reserves

    cards, reached, pile = 0, pool, 2 * wide(is_barred(board, WASTE))
    while card.rank != EMPTY:
        reached += one(wide(card.rank))
        _describe_card(feature_list, cards, pile, wide(card.rank), cards, wide(card.length))
        pools[_POOLS + 2 * cards], pools[_POOLS + 2 * cards + 1] = reached, everything - card.cards
        card, cards = stacks[card.below], cards + 1
    for reserve in range(board.reserve_count):
        top, reached, pile = height_of(state.reserves, reserve), pool, 1 + 2 * wide(is_barred(board, RESERVE))
        for height in range(top, 0, -1):
            reached += one(board.reserve[reserve, height])
            _describe_card(feature_list, cards, pile, board.reserve[reserve, height], top - height, height)
            pools[_POOLS + 2 * cards] = reached
            pools[_POOLS + 2 * cards + 1] = everything - board.in_reserve[reserve, height]
            cards += 1

    for index in range(_POOLS + 2 * cards):  # A loop of its own, so that it compiles to vector instructions.
        pools[index] = crowding(kind, pools[index]) - kind.piles + _ROOM
    for index in range(cards):
        features[3 * index] += PLACES * clamped(pools[_POOLS + 2 * index], _CROWDINGS)
        features[3 * index + 1] += PLACES * clamped(pools[_POOLS + 2 * index + 1], _CROWDINGS)
    for index in range(_POOLS):
        value = clamped(pools[index] + PILES_PER_SEQUENCE, 2 * _CROWDINGS)
        features[3 * cards + index] = _overall(_POOL + index * 2 * _CROWDINGS + value)
    return 3 * cards + _POOLS


@kernel
def _describe_card(feature_list: Record, index: int, pile: int, rank: int, depth: int, height: int) -> None:
    """The first two features still lack their crowding."""
    features = feature_list.features
    from_top = pile * _DEPTHS + min(depth if depth < 4 else 2 + depth // 2, _DEPTHS - 1)
    from_bottom = pile * _HEIGHTS + min(height, _HEIGHTS) - 1
    features[3 * index] = _at(rank, _DEPTH + from_top * _CROWDINGS)
    features[3 * index + 1] = _overall(_LEFT_TO_THE_END + from_bottom * _CROWDINGS)
    features[3 * index + 2] = _at(rank, _HEIGHT + from_bottom)


@kernel
def _describe_sizes(kind: Kind, board: Record, stacks: Array, state: State, features: Array, count: int) -> int:
    left, room = board.stock_size - state.dealt, excess(kind, state.foundations & ALL_RANKS) + PILES_PER_SEQUENCE
    features[count] = _STOCK_SIZE + min(left if left < 16 else 8 + left // 2, _STOCK_SIZES - 1)
    features[count + 1] = _WASTE_SIZE + min(wide(stacks[state.waste].length), _WASTE_SIZES - 1)
    features[count + 2] = _SPACE + spaces(kind, state) * _EXCESSES + clamped(room, _EXCESSES)
    features[count + 3] = _TABLEAU_PILES + kind.piles
    for reserve in range(board.reserve_count):
        height = height_of(state.reserves, reserve)
        features[count + 4 + reserve] = _RESERVE_HEIGHT + height * PHASES + phase_of(board, state)
    return count + 4 + board.reserve_count


@kernel
def _describe_rules(board: Record, features: Array, count: int) -> int:
    barred = is_barred(board, ANY_FOUNDATION), is_barred(board, RESERVE), is_barred(board, WASTE)
    for rule, holds in enumerate((*barred, board.no_transfer != 0, board.refills_waste != 0)):
        features[count] = _RULE + rule
        count += wide(holds)
    return count
