"""These kernels describe a state to the expert's network.

A feature is a row of the weights, and a column: one for each rank, and one for the table as a whole. A row means the
same in every rank's column, so what the network learns about a buried 5 holds for a buried 9. A weights file keeps
FEATURES, and is refused if that differs. So rename a group when its meaning changes.

A card's *lasting* features stay the same for as long as it lies in the waste or a reserve. The others are *changing*.
"""

from itertools import accumulate
from math import prod

import numpy as np

from kingsley.kernels.core.board import MAX_RESERVES, MAX_STOCK, RESERVE_SIZE, reserve_cards
from kingsley.kernels.core.counts import ACE, KING, NO_CARDS, PILES_PER_SEQUENCE, WALLS, Counts, count_of, one_card
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.layouts import wanted_ranks, with_all_pairs_placed
from kingsley.kernels.core.moves import ANY_FOUNDATION, RESERVE, WASTE, is_barred
from kingsley.kernels.core.state import ANY_LAYOUT, EMPTY, State, cards_home, height_of
from kingsley.kernels.expert.backlog import LEVELS, backlog_of, has_backlog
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
_COPIES, _SLOPES, _HELD, _WANTS, _HEIGHTS, _CROWDINGS, _FITS, _WORST_FITS, _BACKLOGS = 13, 5, 4, 5, 16, 16, 6, 4, 16
_STOCK_SIZES, _WASTE_SIZES, _SPACES, _EXCESSES, _POOLS, _RULES, _EFFECTS, _SHARES = 64, 48, 7, 8, 7, 5, 3, 16
_A_WASTE, _A_RESERVE, _WITHOUT_PARKING, _PILES = 0, 1, 2, 4  # A card's pile is one of the first two, plus the third.
_DEPTHS, _SHALLOW_DEPTHS = 8, 4  # This many cards at the top of a pile have changing features, and this many have two.
_NEAR = 3  # A card is described with the one under it if their ranks are at most this far apart.
_FULL_CELLS = 7  # This is the crowding of a pool that just fills the cells.

_GROUPS = {  # Each has the number of values of each quantity that goes into the number of its rows.
    "tableau": [TABLEAU_FEATURES],
    # These go in a rank's column:
    "cards in the pool": [KING, _COPIES],
    "foundations on either side, cards held, room": [_SLOPES, _SLOPES, _HELD, 2, 2],
    "cards in the stock, and whether one would fit": [_COPIES, _EFFECTS, PHASES],
    "piles that want it": [_WANTS, _WANTS],
    "a card's depth, and the crowding when it is reached": [_PILES, _DEPTHS, _CROWDINGS],
    "a card's depth, its fit, and the worst fit above it": [_PILES, _SHALLOW_DEPTHS, _FITS, _WORST_FITS],
    "a card's height": [_PILES, _HEIGHTS],
    "the rank under a card": [_PILES, 2 * _NEAR + 1],
    # These go in the whole table's:
    "a card's height, and the crowding if it is left to the end": [_PILES, _HEIGHTS, _CROWDINGS],
    "pools": [_POOLS, 2 * _CROWDINGS],
    "backlog": [LEVELS, _BACKLOGS, PHASES],
    "share of the stock that would fit, and that would leave room": [2, _SHARES],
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
    _FIT,
    _HEIGHT,
    _RANK_UNDER,
    _LEFT_TO_THE_END,
    _POOL,
    _BACKLOG,
    _SHARE,
    _STOCK_SIZE,
    _WASTE_SIZE,
    _RESERVE_HEIGHT,
    _SPACE,
    _TABLEAU_PILES,
    _RULE,
    FEATURE_ROWS,
) = accumulate(map(prod, _GROUPS.values()))

_MAX_LASTING = 3 * (MAX_STOCK + MAX_RESERVES * RESERVE_SIZE)
_TOP_CARDS = (1 + MAX_RESERVES) * _DEPTHS
# A loop of a fixed length over one of the later fields compiles to vector instructions.
FEATURE_LIST = np.dtype(
    [
        ("features", "i8", (_MAX_LASTING + 256,)),
        # These four have the waste's top cards, and then those of each reserve.
        ("ranks", "i8", (_TOP_CARDS,)),
        ("dug", "i8", (_TOP_CARDS,)),  # The card and those above it.
        ("crowdings", "i8", (_TOP_CARDS,)),
        ("fits", "i8", (_TOP_CARDS,)),
        ("fits_by_rank", "i8", (COLUMNS,)),
        ("pools", "i8", (_POOLS + 1,)),
    ]
)


@kernel
def _at_rank(rank: int, row: int) -> int:
    return row * COLUMNS + rank - ACE


@kernel
def _for_table(row: int) -> int:
    return row * COLUMNS + COLUMNS - 1


@kernel
def _kind_of_pile(board: Record, source: int) -> int:
    return (_A_WASTE if source == WASTE else _A_RESERVE) + _WITHOUT_PARKING * int64(is_barred(board, source))


@kernel
def _crowding_class(kind: Kind, pool: Counts) -> int:
    return crowding(kind, pool) - kind.piles + _FULL_CELLS


@kernel
def unseen_cards(kind: Kind, board: Record, stacks: Array, state: State) -> Counts:
    """Return the cards of the stock, as worked out from those that have been seen."""
    seen = pool_in(kind, stacks, state) + stacks[state.waste].cards + reserve_cards(board, state.reserves)
    return board.all_cards - seen


@kernel
def describe_waste_card(kind: Kind, board: Record, stacks: Array, waste: int, features: Array, count: int) -> int:
    """Append the lasting features of this waste's top card, and return the new count."""
    top = stacks[waste]
    rank, rank_under = int64(top.rank), int64(stacks[top.below].rank)
    return _describe_card(kind, board, WASTE, int64(top.length), rank, rank_under, top.cards, features, count)


@kernel
def describe_reserve_card(kind: Kind, board: Record, reserve: int, height: int, features: Array, count: int) -> int:
    """Append the lasting features of the card at this height, and return the new count."""
    rank, rank_under = board.reserve[reserve, height], board.reserve[reserve, height - 1]
    cards = board.in_reserve[reserve, height]
    return _describe_card(kind, board, RESERVE, height, rank, rank_under, cards, features, count)


@routine
def _describe_card(
    kind: Kind,
    board: Record,
    source: int,
    height: int,
    rank: int,
    rank_under: int,
    cards: Counts,
    features: Array,
    count: int,
) -> int:
    """`cards` are this card and those under it."""
    pile = _kind_of_pile(board, source)
    from_bottom = pile * _HEIGHTS + min(height, _HEIGHTS) - 1
    crowding_at_the_end = clamped(_crowding_class(kind, board.all_cards - cards), _CROWDINGS)
    features[count] = _at_rank(rank, _HEIGHT + from_bottom)
    features[count + 1] = _for_table(_LEFT_TO_THE_END + from_bottom * _CROWDINGS + crowding_at_the_end)
    if rank_under == EMPTY or abs(rank_under - rank) > _NEAR:
        return count + 2
    features[count + 2] = _at_rank(rank, _RANK_UNDER + pile * (2 * _NEAR + 1) + _NEAR + rank_under - rank)
    return count + 3


@routine
def list_changing_features(
    kind: Kind, board: Record, stacks: Array, backlog_table: Record, feature_list: Record, state: State
) -> int:
    """Write the state's changing features to `feature_list.features`, and return their number."""
    features = feature_list.features
    _list_top_cards(board, stacks, feature_list, state)
    count = _describe_top_cards(kind, board, stacks, feature_list, state)
    count = _describe_ranks(kind, board, stacks, state, features, count)
    count = _describe_stock(kind, board, stacks, feature_list, state, count)

    # The rest are written as bare rows, and then put in the whole table's column.
    first_row = count
    count = tableau_features(kind, stacks, state, features, count)
    count = _describe_pools(kind, board, stacks, feature_list, state, count)
    count = _describe_sizes(kind, board, stacks, state, features, count)
    count = _describe_rules(board, features, count)
    if has_backlog(board):
        for level in range(LEVELS):
            backlog = min(backlog_of(backlog_table, stacks, state, level), _BACKLOGS - 1)
            features[count] = _BACKLOG + (level * _BACKLOGS + backlog) * PHASES + phase_of(board, state)
            count += 1
    for index in range(first_row, count):
        features[index] = _for_table(features[index])
    return count


@kernel
def _list_top_cards(board: Record, stacks: Array, feature_list: Record, state: State) -> None:
    """A pile that is too short is padded with EMPTY."""
    part = stacks[state.waste]
    whole_waste = part.cards
    for depth in range(_DEPTHS):
        feature_list.ranks[depth] = part.rank
        part = stacks[part.below]
        feature_list.dug[depth] = whole_waste - part.cards
    for reserve in range(board.reserve_count):
        top = height_of(state.reserves, reserve)
        for depth in range(_DEPTHS):
            card = (1 + reserve) * _DEPTHS + depth
            left = board.in_reserve[reserve, max(top - depth - 1, 0)]
            feature_list.ranks[card] = board.reserve[reserve, max(top - depth, 0)]
            feature_list.dug[card] = board.in_reserve[reserve, top] - left


@kernel
def _describe_top_cards(kind: Kind, board: Record, stacks: Array, feature_list: Record, state: State) -> int:
    """Say how crowded the pool would be after digging down to each card, and how the foundations alone would fit it."""
    features = feature_list.features
    pool = pool_in(kind, stacks, state)
    for card in range(_TOP_CARDS):
        feature_list.crowdings[card] = clamped(_crowding_class(kind, pool + feature_list.dug[card]), _CROWDINGS)
        feature_list.fits[card] = excess(kind, cards_home(state) + feature_list.dug[card])

    count = 0
    for place in range(1 + board.reserve_count):
        pile = _kind_of_pile(board, WASTE if place == 0 else RESERVE)
        worst_fit = 0
        for depth in range(_DEPTHS):
            card = place * _DEPTHS + depth
            rank = feature_list.ranks[card]
            if rank == EMPTY:
                break
            features[count] = _at_rank(
                rank, _DEPTH + (pile * _DEPTHS + depth) * _CROWDINGS + feature_list.crowdings[card]
            )
            count += 1
            if depth < _SHALLOW_DEPTHS:
                fit = feature_list.fits[card]
                row = ((pile * _SHALLOW_DEPTHS + depth) * _FITS + clamped(fit + 2, _FITS)) * _WORST_FITS + worst_fit
                features[count] = _at_rank(rank, _FIT + row)
                count += 1
                worst_fit = min(max(worst_fit, fit), _WORST_FITS - 1)
    return count


@kernel
def _describe_ranks(kind: Kind, board: Record, stacks: Array, state: State, features: Array, count: int) -> int:
    """Describe the pool's cards of each rank, and how the foundations lie around it."""
    home = cards_home(state)
    held = tableau_cards(kind, stacks, state)
    accepted = accepted_ranks(kind, stacks, state)
    has_room = int64(excess(kind, home) < 0)
    for rank in range(ACE, KING + 1):
        lowest_slope = count_of(home, rank) - _SLOPES // 2
        left = clamped(count_of(home | WALLS, rank - 1) - lowest_slope, _SLOPES)
        right = clamped(count_of(home | WALLS, rank + 1) - lowest_slope, _SLOPES)
        around = (left * _SLOPES + right) * _HELD + min(count_of(held, rank), _HELD - 1)
        features[count] = _at_rank(rank, _IN_POOL + (rank - ACE) * _COPIES + count_of(home + held, rank))
        features[count + 1] = _at_rank(rank, _AROUND + 4 * around + 2 * has_room + ((accepted >> rank) & 1))
        count += 2

    if state.layout != ANY_LAYOUT:
        rising, falling = wanted_ranks(board, with_all_pairs_placed(state.layout))
        for rank in range(ACE, KING + 1):
            up = min(count_of(rising, rank), _WANTS - 1)
            down = min(count_of(falling, rank), _WANTS - 1)
            features[count] = _at_rank(rank, _WANTED + up * _WANTS + down)
            count += 1
    return count


@kernel
def _describe_stock(kind: Kind, board: Record, stacks: Array, feature_list: Record, state: State, count: int) -> int:
    """Describe the cards that could come next, and how the foundations would fit them."""
    features = feature_list.features
    for index in range(COLUMNS):
        feature_list.fits_by_rank[index] = excess(kind, cards_home(state) + one_card(min(ACE + index, KING)))

    unseen = unseen_cards(kind, board, stacks, state)
    phase = phase_of(board, state)
    cards_that_fit = cards_that_leave_room = 0
    for rank in range(ACE, KING + 1):
        copies = count_of(unseen, rank)
        fit = feature_list.fits_by_rank[rank - ACE]
        cards_that_fit += copies * int64(fit <= 0)
        cards_that_leave_room += copies * int64(fit < 0)
        features[count] = _at_rank(rank, _IN_STOCK + (copies * _EFFECTS + clamped(fit + 1, _EFFECTS)) * PHASES + phase)
        count += 1

    stock_size = board.stock_size - state.dealt
    features[count] = _for_table(_SHARE + cards_that_fit * (_SHARES - 1) // stock_size)
    features[count + 1] = _for_table(_SHARE + _SHARES + cards_that_leave_room * (_SHARES - 1) // stock_size)
    return count + 2


@kernel
def _describe_pools(kind: Kind, board: Record, stacks: Array, feature_list: Record, state: State, count: int) -> int:
    """Say how crowded the pool is, and would be with whole piles added to it or left to the end."""
    pools = feature_list.pools
    in_waste = stacks[state.waste].cards
    in_reserves = reserve_cards(board, state.reserves)
    pool = pool_in(kind, stacks, state)
    pools[0] = pool
    pools[1] = pool + in_waste
    pools[2] = pool + in_reserves
    pools[3] = board.all_cards - pool
    pools[4] = board.all_cards - in_waste
    pools[5] = board.all_cards - in_reserves
    pools[6] = board.all_cards - in_waste - in_reserves
    pools[7] = NO_CARDS  # This only fills the vector.
    for index in range(_POOLS + 1):
        pools[index] = clamped(_crowding_class(kind, pools[index]) + PILES_PER_SEQUENCE, 2 * _CROWDINGS)
    for index in range(_POOLS):
        feature_list.features[count + index] = _POOL + index * 2 * _CROWDINGS + pools[index]
    return count + _POOLS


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
