"""How promising a state is if the next stock card comes now: the log-odds of a win, by a fitted network.

Most features are probes: how crowded the foundations would be if they had to take certain cards as well.
"""

from kingsley.engine.counts import ACE, ALL_RANKS, KING, count_of, one, total
from kingsley.engine.jit import Array, Record, kernel, routine, wide
from kingsley.engine.kinds.deadlines import LEVELS
from kingsley.engine.kinds.interface import (
    TABLEAU_FEATURES,
    Kind,
    accepted_ranks,
    crowding,
    excess,
    tableau_cards,
    tableau_features,
)
from kingsley.engine.network import forward
from kingsley.engine.space import MAX_PROBES
from kingsley.engine.state import EMPTY, MAX_RESERVES, State, height_of, reserve_cards

SCORE_PER_LOGIT = 512
MAX_SCORE = 32_000
PHASES = 8

_RANKS, _LEVELS, _FITS = 14, 24, 6  # How many values a rank, a probe and `_fit` can take.
_WASTE_TOP, _RESERVE_TOP, _STOCK_TOP = 6, 3, 3  # How many cards of each are described one by one.

# The first row of each group of features. The tableau's come first.
_STOCK_LEFT = TABLEAU_FEATURES
_PLAYED = _STOCK_LEFT + 64
_SLOPE = _PLAYED + _RANKS * 13
_IN_STOCK = _SLOPE + _RANKS * 7
_IN_RESERVES = _IN_STOCK + _RANKS * 13
_WASTE_SIZE = _IN_RESERVES + _RANKS * 6
_WASTE_PAIR = _WASTE_SIZE + 48
_WASTE_CARD = _WASTE_PAIR + _RANKS * _RANKS
_RESERVE_HEIGHT = _WASTE_CARD + _WASTE_TOP * _RANKS * _FITS
_RESERVE_CARD = _RESERVE_HEIGHT + 14 * PHASES
_STOCK_CARD = _RESERVE_CARD + _RESERVE_TOP * _RANKS * _FITS
_LEFT_TO_THE_END = _STOCK_CARD + _STOCK_TOP * _RANKS * _FITS
_SLACK = _LEFT_TO_THE_END + 16 * _LEVELS
_PROBE = _SLACK + LEVELS * 4 * 72
FEATURE_ROWS = _PROBE + MAX_PROBES * _LEVELS
WEIGHT_ROWS = FEATURE_ROWS + PHASES

_SOON = (1, 2, 3, 4, 6, 9, 13, 18)  # Probes look this many stock cards ahead,
_NEAR_THE_END = (3, 6, 10, 15, 21)  # and at the moments when this many are left.


@routine
def evaluate(
    kind: Kind, board: Record, work: Record, stacks: Array, deadlines: Array, weights: Array, state: State
) -> int:
    if state.dealt == board.stock_size:
        # With no stock left the search is short, and progress is guide enough.
        return 2 * total(state.foundations & ALL_RANKS) + total(tableau_cards(kind, stacks, state))
    count = list_features(kind, board, work, stacks, deadlines, state)
    score = wide(SCORE_PER_LOGIT * forward(weights, work.features, count, FEATURE_ROWS + phase_of(board, state)))
    score -= wide(stacks[state.waste].blame)
    for reserve in range(MAX_RESERVES):
        score -= work.reserve_blame[reserve, height_of(state.reserves, reserve)]
    return min(max(score, -MAX_SCORE), MAX_SCORE)


@kernel
def phase_of(board: Record, state: State) -> int:
    """The number of stock cards left, on a scale that is finer towards the end."""
    left = board.stock_size - state.dealt
    return min(left // 5 if left < 10 else (left + 10) // 10, PHASES - 1)


@kernel
def _slack(board: Record, state: State, too_late: int) -> int:
    slack = max((too_late + 1 >> 1) - state.dealt, 0)
    return min(slack if slack < 8 else 6 + slack // 4, 23) + 24 * min(max(too_late + 1 - 2 * board.stock_size, 0), 2)


@kernel
def _fit(kind: Kind, foundations: int, accepted: int, rank: int) -> int:
    """A rank, with how readily the foundations and the tableau take it."""
    strain = min(max(excess(kind, foundations + one(rank)), -1), 1) + 1
    return rank * _FITS + 2 * strain + (accepted >> rank & 1)


@kernel
def list_features(kind: Kind, board: Record, work: Record, stacks: Array, deadlines: Array, state: State) -> int:
    """Write the state's features to `work.features`. The stock's order is read only if `work.sees_stock`."""
    features, foundations = work.features, state.foundations & ALL_RANKS
    waste, in_reserves = stacks[state.waste], reserve_cards(board, state.reserves)
    pool = foundations + tableau_cards(kind, stacks, state)
    in_stock = board.all_cards - pool - waste.cards - in_reserves
    accepted, left = accepted_ranks(kind, stacks, state), board.stock_size - state.dealt

    features[0] = _STOCK_LEFT + min(left if left < 16 else 8 + left // 2, 63)
    features[1] = _WASTE_SIZE + min(wide(waste.size), 47)
    for rank in range(ACE, KING + 1):
        played = count_of(foundations, rank)
        slope = count_of(pool, rank) - count_of(pool, rank % KING + 1)
        features[1 + rank] = _PLAYED + rank * 13 + played
        features[14 + rank] = _SLOPE + rank * 7 + min(max(slope, -3), 3) + 3
        features[27 + rank] = _IN_STOCK + rank * 13 + count_of(in_stock, rank)
        features[40 + rank] = _IN_RESERVES + rank * 6 + min(count_of(in_reserves, rank), 5)
    count = tableau_features(kind, stacks, state, features, 54)

    card, depth = waste, 0
    while card.rank != EMPTY:
        if depth < _WASTE_TOP:
            features[count] = _WASTE_CARD + depth * _RANKS * _FITS + _fit(kind, foundations, accepted, wide(card.rank))
            count += 1
        features[count] = _WASTE_PAIR + wide(card.rank) * _RANKS + wide(stacks[card.below].rank)
        if card.end_level == 0:
            card.end_level = 1 + min(max(crowding(kind, board.all_cards - card.cards) + 4, 0), _LEVELS - 2)
        features[count + 1] = _LEFT_TO_THE_END + min(wide(card.size) - 1, 15) * _LEVELS + wide(card.end_level)
        card, depth, count = stacks[card.below], depth + 1, count + 2

    if work.uses_deadlines:
        under = stacks[stacks[stacks[waste.below].below].below]
        for level in range(LEVELS):
            first, row = _SLACK + level * 4 * 72, waste.deadline_row
            features[count] = first + _slack(board, state, wide(deadlines[row, LEVELS * state.reserves + level]))
            features[count + 1] = first + 72 + _slack(board, state, wide(deadlines[under.deadline_row, LEVELS * state.reserves + level]))
            features[count + 2] = first + 144 + _slack(board, state, wide(deadlines[row, LEVELS * (state.reserves >> 1 & 0x777) + level]))
            features[count + 3] = first + 216 + _slack(board, state, wide(deadlines[row, level]))
            count += 4

    for reserve in range(board.reserve_count):
        height = height_of(state.reserves, reserve)
        features[count] = _RESERVE_HEIGHT + height * PHASES + phase_of(board, state)
        count += 1
        for depth in range(min(height, _RESERVE_TOP)):
            fit = _fit(kind, foundations, accepted, board.reserve[reserve, height - depth])
            features[count] = _RESERVE_CARD + depth * _RANKS * _FITS + fit
            count += 1

    probes = _list_open_probes(board, work.probes, stacks, state, foundations, pool)
    if work.sees_stock:
        probes = _list_stock_probes(board, work.probes, probes, state, pool, waste.cards, in_reserves)
        for depth in range(min(left, _STOCK_TOP)):
            fit = _fit(kind, foundations, accepted, board.stock[state.dealt + depth])
            features[count] = _STOCK_CARD + depth * _RANKS * _FITS + fit
            count += 1
    for probe in range(probes):
        work.probes[probe] = min(max(crowding(kind, work.probes[probe]) + 4, 0), _LEVELS - 1)
    for probe in range(probes):
        features[count + probe] = _PROBE + probe * _LEVELS + work.probes[probe]
    return count + probes


@kernel
def _list_open_probes(board: Record, probes: Array, stacks: Array, state: State, foundations: int, pool: int) -> int:
    """Pools that can be worked out from the cards that lie face up."""
    waste, in_reserves = stacks[state.waste], reserve_cards(board, state.reserves)
    probes[0], probes[1], probes[2] = foundations, pool, pool + waste.cards
    # The end of the game, if the waste or the reserves are left until then.
    probes[3], probes[4] = board.all_cards - waste.cards, board.all_cards - in_reserves
    probes[5] = board.all_cards - waste.cards - in_reserves
    rest = waste
    for depth in range(5):
        rest = stacks[rest.below]
        probes[6 + depth] = pool + waste.cards - rest.cards
    rest = stacks[stacks[rest.below].below]
    probes[11], probes[12] = pool + waste.cards - rest.cards, board.all_cards - rest.cards
    # The top two, and the top four, cards of each reserve.
    probes[13] = probes[14] = probes[15] = pool
    for reserve in range(MAX_RESERVES):
        height = height_of(state.reserves, reserve)
        whole = board.in_reserve[reserve, height]
        probes[13] += whole - board.in_reserve[reserve, max(height - 1, 0)]
        probes[14] += whole - board.in_reserve[reserve, max(height - 2, 0)]
        probes[15] += whole - board.in_reserve[reserve, max(height - 4, 0)]
    return 16


@kernel
def _list_stock_probes(
    board: Record, probes: Array, count: int, state: State, pool: int, in_waste: int, in_reserves: int
) -> int:
    """Pools of later moments, with today's waste cleared by then and without."""
    for ahead in _SOON:
        coming = board.in_stock[state.dealt] - board.in_stock[min(state.dealt + ahead, board.stock_size)]
        probes[count], probes[count + 1] = pool + coming, pool + coming + in_waste
        count += 2
    for left in _NEAR_THE_END:
        rest = board.all_cards - board.in_stock[max(board.stock_size - left, state.dealt)]
        probes[count], probes[count + 1] = rest - in_reserves, rest - in_reserves - in_waste
        probes[count + 2] = rest - in_waste
        count += 3
    probes[count] = pool + in_waste + in_reserves
    return count + 1
