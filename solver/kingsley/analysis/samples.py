"""This module says which deals a batch plays: a range of seeds, as many as a precision takes, or those of a file."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kingsley.analysis.intervals import wilson_high, wilson_low
from kingsley.analysis.outputs import FileName
from kingsley.analysis.rates import Rate
from kingsley.formats.files import checked_entries
from kingsley.formats.reading import Entry
from kingsley.game.dealing import MAX_SEED, parse_seed
from kingsley.game.errors import InputError, number_between, require_file_name, whole_number
from kingsley.game.variant import Variant

_FINEST_PRECISION = 1e-6  # It would take a million million deals.
_FIRST_LOOK = 100
_PLAUSIBLE = 0.99  # The confidence of the limits that plans allow for.
_SURE = 0.999  # And of the limit by which a precision is refused.
_LAST_STEP = 4  # The size is fixed once it is at most this many times the deals played.
_TOO_MUCH_ROOM = 0.75  # If undecided deals take this much of the width, the rest would take 16 times the deals.
_ENDLESS = 2**62


@dataclass(frozen=True)
class Sample:
    """The deals of a file are numbered from 1, and those numbers stand in for seeds."""

    seeds: range  # With a precision, all that may be needed.
    precision: float | None = None
    entries: list[Entry] | None = None


def seeded(first_seed: int | str, deals: int) -> Sample:
    first = parse_seed(first_seed)
    deals = whole_number("deals", deals, least=1)
    if first + deals - 1 > MAX_SEED:
        raise InputError(f"{deals} deals from seed {first} would pass the last seed, {MAX_SEED}")
    return Sample(range(first, first + deals))


def precise(first_seed: int | str, precision: float) -> Sample:
    expected = "a fraction between 0.000001 and 0.5, such as 0.01 for one point either way"
    precision = number_between("precision", precision, _FINEST_PRECISION, 0.5, expected)
    return Sample(seeded(first_seed, round(_FINEST_PRECISION**-2) * 100).seeds, precision)


def from_file(file: FileName, game: str | None, rules: str | None) -> tuple[Variant, Sample]:
    require_file_name(file)
    name = os.fsdecode(file)
    entries = list(checked_entries(name, game, rules, allow_unseen=False, from_start=True, checks_first=False))
    variant = entries[0].position.variant
    for number, entry in enumerate(entries, 1):
        if (other := entry.position.variant) != variant:
            raise InputError(
                f"{file}: position {number} is {other.title}, but the first is {variant.title}: a rate is for one game"
                " and one set of rules"
            )
    return variant, Sample(range(1, len(entries) + 1), entries=entries)


class OutOfReach(Exception):
    """Too many deals are undecided."""


def sizes(precision: float, rate_so_far: Callable[[], Rate]) -> Iterator[int]:
    """Each number of deals to reach before the next is asked for, until the interval is narrow enough.

    Stopping at the first narrow interval would favour runs that began with an extreme rate. So the size is fixed early,
    while most of the deals are still to come, and for the least favourable rate that is still plausible.
    """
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
    share = min(max(0.5, lowest), highest)
    room = 2 * precision - rate.undecided / rate.deals

    def is_enough(deals: int) -> bool:
        limits = share * deals, deals, rate.confidence
        return wilson_high(*limits) - wilson_low(*limits) <= room

    return bisect_left(range(_ENDLESS), True, lo=1, key=is_enough)
