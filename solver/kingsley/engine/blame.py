"""Restarts. Each card gets a price for lying in the waste or a reserve, which steers the next beam elsewhere."""

from kingsley.engine.chance import choose_below, seed_chance
from kingsley.engine.jit import Array, Record, entry, kernel, wide
from kingsley.engine.state import EMPTY, MAX_RESERVES, MAX_STOCK, RESERVE_SIZE

_BLAME, _NOISE = 150, 100  # In units of score: a card's price for being stuck, and the noise's standard deviation.
_PERCENT_KEPT = 90  # Of the blame from earlier tries.


@kernel
def _noise(work: Record, size: int) -> int:
    """Roughly normal, with this standard deviation."""
    return (
        choose_below(work, 2 * size + 1)
        + choose_below(work, 2 * size + 1)
        + choose_below(work, 2 * size + 1)
        - 3 * size
    )


@entry
def set_prices(work: Record, stacks: Array, restart: int) -> None:
    """Blame the cards that the last beam left in the waste, and add fresh noise. Restart 0 wipes the slate."""
    seed_chance(work, restart)
    noise = _NOISE if restart > 0 else 0
    for dealt in range(MAX_STOCK + 1):
        work.times_stuck[dealt] = work.times_stuck[dealt] * _PERCENT_KEPT // 100 if restart > 0 else 0
    card = work.stuck_waste if restart > 0 else EMPTY
    while card != EMPTY:
        work.times_stuck[stacks[card].dealt_at] += _BLAME
        card = wide(stacks[card].below)
    for dealt in range(MAX_STOCK + 1):
        work.stock_blame[dealt] = work.times_stuck[dealt] + _noise(work, noise)
    for reserve in range(MAX_RESERVES):
        for below in range(RESERVE_SIZE):
            work.reserve_blame[reserve, below + 1] = work.reserve_blame[reserve, below] + _noise(work, noise * 3 // 4)
