"""Which deals a batch plays: a range of seeds, as many as a precision takes, or those of a file."""

import os
from dataclasses import dataclass

from kingsley.analysis.outputs import FileName
from kingsley.formats.files import checked_entries
from kingsley.formats.reading import Entry
from kingsley.game.arguments import number_between, require_file_name, whole_number
from kingsley.game.errors import InputError
from kingsley.game.seeds import MAX_SEED, parse_seed
from kingsley.game.variant import Variant, variant_of

_FINEST_PRECISION = 1e-6  # It would take a million million deals.


@dataclass(frozen=True)
class Sample:
    """The deals of a file are numbered from 1, and those numbers stand in for seeds."""

    seeds: range  # With a precision, all that may be needed.
    precision: float | None = None
    entries: list[Entry] | None = None


def seeded(first_seed: int | str, deals: int) -> Sample:
    first, deals = parse_seed(first_seed), whole_number("deals", deals, least=1)
    if first + deals - 1 > MAX_SEED:
        raise InputError(f"{deals} deals from seed {first} would pass the last seed, {MAX_SEED}")
    return Sample(range(first, first + deals))


def precise(first_seed: int | str, precision: float) -> Sample:
    expected = "a fraction between 0.000001 and 0.5, such as 0.01 for one point either way"
    precision = number_between("precision", precision, _FINEST_PRECISION, 0.5, expected)
    return Sample(seeded(first_seed, round(_FINEST_PRECISION**-2) * 100).seeds, precision)


def from_file(file: FileName, game: str | None, rules: str | None) -> tuple[Variant, Sample]:
    require_file_name(file)
    entries = list(checked_entries(os.fsdecode(file), game, rules, allow_unseen=False, checks_first=False))
    variant = variant_of(entries[0].position)
    for number, entry in enumerate(entries, 1):
        if (other := variant_of(entry.position)) != variant:
            raise InputError(
                f"{file}: position {number} is {other.title}, but the first is {variant.title}: a rate is for one game"
                " and one set of rules"
            )
    return variant, Sample(range(1, len(entries) + 1), entries=entries)
