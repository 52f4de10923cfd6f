"""These kernels list pools that the game might have later. How crowded each would be is a feature for the network."""

from kingsley.kernels.core.board import MAX_RESERVES, reserve_cards
from kingsley.kernels.core.counts import Counts
from kingsley.kernels.core.jit import Array, Record, kernel
from kingsley.kernels.core.state import State, height_of

MAX_POOLS = 48
_WASTE_DEPTHS, _DEEP = 5, 7  # Pools take each number of waste cards up to the first of these, and then the second.
_RESERVE_DEPTHS = (1, 2, 4)  # They take this many cards from each reserve.
_SOON = (1, 2, 3, 4, 6, 9, 13, 18)  # They take this many cards from the stock.
_NEAR_THE_END = (3, 6, 10, 15, 21)  # They leave this many cards in the stock.
FUTURE_POOLS = [[_WASTE_DEPTHS, _DEEP], *map(list, (_RESERVE_DEPTHS, _SOON, _NEAR_THE_END))]  # Weights files keep this.


@kernel
def _append(pools: Array, count: int, more: tuple[Counts, ...]) -> int:
    for pool in more:
        pools[count] = pool
        count += 1
    return count


@kernel
def list_face_up_pools(board: Record, pools: Array, stacks: Array, state: State, home: Counts, pool: Counts) -> int:
    """Write the pools that follow from the cards that lie face up, and return their number."""
    waste = stacks[state.waste]
    in_reserves = reserve_cards(board, state.reserves)
    count = _append(pools, 0, (home, pool, pool + waste.cards))

    # These are the end of the game, if the waste or the reserves are left until then.
    all_but_waste = board.all_cards - waste.cards
    count = _append(pools, count, (all_but_waste, board.all_cards - in_reserves, all_but_waste - in_reserves))

    rest = waste
    for depth in range(1, _DEEP + 1):
        rest = stacks[rest.below]
        if depth <= _WASTE_DEPTHS or depth == _DEEP:
            count = _append(pools, count, (pool + waste.cards - rest.cards,))
    count = _append(pools, count, (board.all_cards - rest.cards,))

    for depth in _RESERVE_DEPTHS:
        taken = in_reserves
        for reserve in range(MAX_RESERVES):
            taken -= board.in_reserve[reserve, max(height_of(state.reserves, reserve) - depth, 0)]
        count = _append(pools, count, (pool + taken,))
    return count


@kernel
def list_stock_pools(
    board: Record, pools: Array, count: int, state: State, pool: Counts, in_waste: Counts, in_reserves: Counts
) -> int:
    """Append the pools of later moments, with the present waste cleared by then and without. Returns the new count."""
    for ahead in _SOON:
        coming = board.in_stock[state.dealt] - board.in_stock[min(state.dealt + ahead, board.stock_size)]
        count = _append(pools, count, (pool + coming, pool + coming + in_waste))
    for left in _NEAR_THE_END:
        rest = board.all_cards - board.in_stock[max(board.stock_size - left, state.dealt)]
        count = _append(pools, count, (rest - in_reserves, rest - in_reserves - in_waste, rest - in_waste))
    return _append(pools, count, (pool + in_waste + in_reserves,))
