"""Probes: pools that the foundations might have to take later. How crowded each would be is a feature."""

from kingsley.engine.jit import Array, Record, kernel
from kingsley.engine.state import MAX_RESERVES, State, height_of, reserve_cards

_SOON = (1, 2, 3, 4, 6, 9, 13, 18)  # Probes look this many stock cards ahead,
_NEAR_THE_END = (3, 6, 10, 15, 21)  # and at the moments when this many are left.


@kernel
def list_open_probes(board: Record, probes: Array, stacks: Array, state: State, foundations: int, pool: int) -> int:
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
def list_stock_probes(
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
