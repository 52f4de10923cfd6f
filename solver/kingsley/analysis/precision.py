"""How many deals it takes for an interval to be narrow enough.

Stopping at the first narrow interval would favour runs that began with an extreme rate. So the size is fixed early,
while most of the deals are still to come, and for the least favourable rate that is still plausible.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator

from kingsley.analysis.intervals import wilson_high, wilson_low
from kingsley.analysis.rates import Rate

_FIRST_LOOK = 100
_PLAUSIBLE = 0.99  # The confidence of the limits that plans allow for.
_SURE = 0.999  # And of the limit by which a precision is refused.
_LAST_STEP = 4  # The size is fixed once it is at most so many times the deals played.
_TOO_MUCH_ROOM = 0.75  # If undecided deals take this much of the width, the rest would take 16 times the deals.
_ENDLESS = 2**62


class OutOfReach(Exception):
    """Too many deals are undecided."""


def sizes(precision: float, rate_so_far: Callable[[], Rate]) -> Iterator[int]:
    """Each number of deals to reach before the next is asked for."""
    size, is_fixed = _FIRST_LOOK, False
    while True:
        yield size
        rate = rate_so_far()
        needed = _deals_needed(rate, precision)
        if (is_fixed or needed <= size) and (rate.high - rate.low) / 2 <= precision:
            return
        if wilson_low(rate.undecided, size, _SURE) > _TOO_MUCH_ROOM * 2 * precision:
            raise OutOfReach
        is_fixed = needed <= _LAST_STEP * size
        size = max(needed, size + size // 10) if is_fixed else 2 * size


def _deals_needed(rate: Rate, precision: float) -> int:
    lowest = wilson_low(rate.won, rate.deals, _PLAUSIBLE)
    highest = wilson_high(rate.won + rate.undecided, rate.deals, _PLAUSIBLE)
    share, room = min(max(0.5, lowest), highest), 2 * precision - rate.undecided / rate.deals

    def is_enough(deals: int) -> bool:
        limits = share * deals, deals, rate.confidence
        return wilson_high(*limits) - wilson_low(*limits) <= room

    return bisect_left(range(_ENDLESS), True, lo=1, key=is_enough)
