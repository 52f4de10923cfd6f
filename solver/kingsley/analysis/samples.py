"""This module says which deals a batch plays: a range of seeds, as many as a precision takes, or those it is given."""

import json
import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kingsley.analysis.intervals import wilson_high, wilson_low
from kingsley.analysis.outputs import FileName
from kingsley.analysis.rates import DEFAULT_DEALS, Rate
from kingsley.formats.files import checked_entries
from kingsley.formats.json_output import id_as_json
from kingsley.formats.reading import Entry
from kingsley.game.dealing import parse_seed
from kingsley.game.errors import InputError, number_between, require_file_name, whole_number
from kingsley.game.position import MAX_SEED, Position
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.validation import check_position
from kingsley.game.variant import Variant, find_variant
from kingsley.game.words import quoted
from kingsley.solving.results import DealResult

_FINEST_PRECISION = 1e-6  # It would take a million million deals.
_FIRST_LOOK = 100
_PLAUSIBLE = 0.99  # The confidence of the limits that plans allow for.
_SURE = 0.999  # And of the limit by which a precision is refused.
_LAST_STEP = 4  # The size is fixed once it is at most this many times the deals played.
_TOO_MUCH_ROOM = 0.75  # If undecided deals take this much of the width, the rest would take 16 times the deals.
_ENDLESS = 2**62


# Defaults of their own types can be told from the same values when a caller gives them.
class _DefaultNumber(int):
    pass


class _DefaultName(str):
    pass


DEALS, FIRST_SEED, GAME = _DefaultNumber(DEFAULT_DEALS), _DefaultNumber(1), _DefaultName(DEFAULT_GAME)


class Deal(NamedTuple):
    number: int  # Results are counted in the order of these. In a range of seeds, it is the seed.
    seed: int  # It is the source of any random choices, and of the cards unless a position is given.
    position: Position | None = None


@dataclass(frozen=True)
class Sample:
    """Positions, and seeds that form no range, are numbered from 1."""

    numbers: range  # With a precision, all that may be needed.
    precision: float | None = None
    entries: list[Entry] | None = None
    scattered_seeds: tuple[int, ...] = ()

    @property
    def first_seed(self) -> int | None:
        return None if self.entries or self.scattered_seeds else self.numbers.start

    def deals(self, numbers: Iterable[int]) -> list[Deal]:
        if self.entries:
            return [Deal(number, number, self.entries[number - 1].position) for number in numbers]
        if self.scattered_seeds:
            return [Deal(number, self.scattered_seeds[number - 1]) for number in numbers]
        return [Deal(seed, seed) for seed in numbers]

    def row_of(self, result: DealResult) -> dict[str, Any]:
        """Return a deal's item of `Rate.results`."""
        number, verdict, nodes = result
        if self.entries:
            name = {"id": json.loads(id_as_json(self.entries[number - 1].labels.get("id", number)))}
        else:
            name = {"seed": self.scattered_seeds[number - 1] if self.scattered_seeds else number}
        return name | {"verdict": verdict, "nodes": nodes}

    def under(self, variant: Variant) -> "Sample":
        """Return the same seeds, or the same positions under other rules. Raises InputError if those forbid one."""
        if not self.entries or self.entries[0].position.variant == variant:
            return self
        positions = (replace(entry.position, rules=variant.rules_name) for entry in self.entries)
        return _from_positions(positions, variant.game.name, None)[1]


def chosen(options: Mapping[str, Any], rules: str | None) -> tuple[Variant, Sample]:
    """Return the variant and the deals that the options of `rate` or `compare` ask for."""
    game, deals, first_seed, precision = map(options.get, ("game", "deals", "first_seed", "precision"))
    sources = [name for name in ("file", "positions", "seeds") if options.get(name) is not None]
    is_given = {"deals": deals is not DEALS, "first-seed": first_seed is not FIRST_SEED}
    is_given["precision"] = precision is not None
    if sources and (rival := next(filter(is_given.get, is_given), None)):
        what = {"file": "a file of positions", "positions": "positions", "seeds": "seeds"}[sources[0]]
        raise InputError(f"{rival} is for a range of seeded deals, and cannot go with {what}")
    if sources[1:]:
        raise InputError(f"give either {sources[0]} or {sources[1]}")

    if sources in (["file"], ["positions"]):
        read = _from_file if sources == ["file"] else _from_positions
        return read(options[sources[0]], None if game is GAME else game, rules)
    variant = find_variant(options["game"], rules)
    if sources:
        return variant, _from_seeds(options["seeds"])
    if precision is None:
        return variant, seeded(options["first_seed"], options["deals"])
    if deals is not DEALS:
        raise InputError("give either deals or a precision, which sets their number")
    return variant, _precise(options["first_seed"], precision)


def seeded(first_seed: int | str, deals: int) -> Sample:
    first = parse_seed(first_seed)
    deals = whole_number("deals", deals, least=1)
    if first + deals - 1 > MAX_SEED:
        raise InputError(f"{deals} deals from seed {first} would pass the last seed, {MAX_SEED}")
    return Sample(range(first, first + deals))


def _precise(first_seed: int | str, precision: float) -> Sample:
    expected = "a fraction between 0.000001 and 0.5, such as 0.01 for one point either way"
    precision = number_between("precision", precision, _FINEST_PRECISION, 0.5, expected)
    return Sample(seeded(first_seed, round(_FINEST_PRECISION**-2) * 100).numbers, precision)


def _items_of(name: str, items: object) -> list[Any]:
    if not isinstance(items, Iterable) or isinstance(items, str | bytes | Mapping):
        raise InputError(f"{name} must be a list, or any other iterable, not {quoted(items)}")
    if not (listed := list(items)):
        raise InputError(f"{name} is empty: a rate needs at least one deal")
    return listed


def _from_seeds(given: object) -> Sample:
    if isinstance(given, range) and given and given.step == 1:  # It may be too long to list.
        return seeded(given.start, given.stop - given.start)
    seeds = tuple(map(parse_seed, _items_of("seeds", given)))
    if seeds == tuple(range(seeds[0], seeds[0] + len(seeds))):
        return seeded(seeds[0], len(seeds))
    return Sample(range(1, len(seeds) + 1), scattered_seeds=seeds)


def _from_positions(given: object, game: str | None, rules: str | None) -> tuple[Variant, Sample]:
    positions = _items_of("positions", given)
    for number, position in enumerate(positions, 1):
        try:
            check_position(position)
            if position.has_unseen_cards:
                raise InputError("it has unseen cards: playouts() plays such a position with its cards reshuffled")
        except InputError as error:
            raise InputError(f"position {number}: {error}") from None
    first = positions[0]
    if (asked := find_variant(game or first.game, first.rules if rules is None else rules)) != first.variant:
        raise InputError(f"the positions are {first.variant.title}, and not {asked.title}")
    return _from_entries([Entry(position, {}) for position in positions], "")


def _from_file(file: FileName, game: str | None, rules: str | None) -> tuple[Variant, Sample]:
    require_file_name(file)
    name = os.fsdecode(file)
    entries = checked_entries(name, game, rules, allow_unseen=False, from_start=True, checks_first=False)
    return _from_entries(list(entries), f"{file}: ")


def _from_entries(entries: list[Entry], where: str) -> tuple[Variant, Sample]:
    variant = entries[0].position.variant
    for number, entry in enumerate(entries, 1):
        if (other := entry.position.variant) != variant:
            raise InputError(
                f"{where}position {number} is {other.title}, but the first is {variant.title}: a rate is for one game"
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
