"""Probes: pools that the foundations might have to take later. How crowded each would be is a feature."""

from kingsley.engine.counts import Counts
from kingsley.engine.jit import Array, Record, kernel
from kingsley.engine.state import MAX_RESERVES, State, height_of, reserve_cards

_WASTE_DEPTHS, _DEEP = 5, 7  # Probes take each number of waste cards up to the first of these, and then the second.
_RESERVE_DEPTHS = (1, 2, 4)  # They take this many cards from each reserve,
_SOON = (1, 2, 3, 4, 6, 9, 13, 18)  # look this many stock cards ahead,
_NEAR_THE_END = (3, 6, 10, 15, 21)  # and at the moments when this many are left.


@kernel
def _append(probes: Array, count: int, pools: tuple[Counts, ...]) -> int:
    for pool in pools:
        probes[count] = pool
        count += 1
    return count


@kernel
def list_open_probes(board: Record, probes: Array, stacks: Array, state: State, played: Counts, pool: Counts) -> int:
    """Pools that can be worked out from the cards that lie face up."""
    waste, in_reserves, everything = stacks[state.waste], reserve_cards(board, state.reserves), board.all_cards
    count = _append(probes, 0, (played, pool, pool + waste.cards))
    # The end of the game, if the waste or the reserves are left until then.
    but_waste = everything - waste.cards
    count = _append(probes, count, (but_waste, everything - in_reserves, but_waste - in_reserves))
    rest = waste
    for depth in range(1, _DEEP + 1):
        rest = stacks[rest.below]
        if depth <= _WASTE_DEPTHS or depth == _DEEP:
            count = _append(probes, count, (pool + waste.cards - rest.cards,))
    count = _append(probes, count, (everything - rest.cards,))
    for depth in _RESERVE_DEPTHS:
        taken = in_reserves
        for reserve in range(MAX_RESERVES):
            taken -= board.in_reserve[reserve, max(height_of(state.reserves, reserve) - depth, 0)]
        count = _append(probes, count, (pool + taken,))
    return count


@kernel
def list_stock_probes(
    board: Record, probes: Array, count: int, state: State, pool: Counts, in_waste: Counts, in_reserves: Counts
) -> int:
    """Pools of later moments, with today's waste cleared by then and without."""
    for ahead in _SOON:
        coming = board.in_stock[state.dealt] - board.in_stock[min(state.dealt + ahead, board.stock_size)]
        count = _append(probes, count, (pool + coming, pool + coming + in_waste))
    for left in _NEAR_THE_END:
        rest = board.all_cards - board.in_stock[max(board.stock_size - left, state.dealt)]
        count = _append(probes, count, (rest - in_reserves, rest - in_reserves - in_waste, rest - in_waste))
    return _append(probes, count, (pool + in_waste + in_reserves,))
