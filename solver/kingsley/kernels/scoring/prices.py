"""Prices make a restarted search try other moves first. A card costs some score while in the waste or a reserve.

A price is random noise, and a penalty for each earlier try that ended with the card stuck in the waste.
"""

import numpy as np

from kingsley.kernels.core.board import MAX_RESERVES, MAX_STOCK, RESERVE_SIZE
from kingsley.kernels.core.chance import GENERATOR, random_below, seed_generator
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.state import EMPTY, State, height_of

_PENALTY = 150  # In units of score.
_NOISE = 100  # This is its standard deviation, in units of score.
_PERCENT_KEPT = 90  # Old penalties fade by this at each restart.

PRICES = np.dtype(
    [
        ("restart", "i8"),
        ("stuck_waste", "i8"),  # A search notes here the waste of its best state in its deepest layer.
        ("generator", GENERATOR),
        ("penalties", "i8", (MAX_STOCK + 1,)),  # Each stock card has one, by its place in the stock.
        ("in_waste", "i8", (MAX_STOCK + 1,)),  # These are the same with noise.
        ("in_reserve", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),  # These are sums, for each height.
    ]
)


@kernel
def _noise(generator: Record, deviation: int) -> int:
    """Draw a number that is roughly normal, as the sum of three that are uniform."""
    noise = 0
    for _ in range(3):
        noise += random_below(generator, 2 * deviation + 1) - deviation
    return noise


@routine
def set_prices(prices: Record, stacks: Array, restart: int) -> None:
    """Set the prices for the restart of this number. A first try, which has number 0, has none."""
    prices.restart = restart
    for dealt in range(MAX_STOCK + 1):
        prices.penalties[dealt] = prices.penalties[dealt] * _PERCENT_KEPT // 100 if restart > 0 else 0
    if restart == 0:
        return

    stuck = prices.stuck_waste
    while stuck != EMPTY:
        prices.penalties[stacks[stuck].dealt_in_search] += _PENALTY
        stuck = int64(stacks[stuck].below)

    seed_generator(prices.generator, restart)
    for dealt in range(MAX_STOCK + 1):
        prices.in_waste[dealt] = prices.penalties[dealt] + _noise(prices.generator, _NOISE)
    for reserve in range(MAX_RESERVES):
        for below in range(RESERVE_SIZE):
            price = _noise(prices.generator, _NOISE * 3 // 4)
            prices.in_reserve[reserve, below + 1] = prices.in_reserve[reserve, below] + price


@kernel
def price_of(prices: Record, stacks: Array, state: State) -> int:
    if prices.restart == 0:
        return 0
    price = 0
    waste = state.waste
    while waste != EMPTY:
        price += prices.in_waste[stacks[waste].dealt_in_search]
        waste = int64(stacks[waste].below)
    for reserve in range(MAX_RESERVES):
        price += prices.in_reserve[reserve, height_of(state.reserves, reserve)]
    return price
