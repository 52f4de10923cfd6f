"""Seeds, which are PySolFC's game numbers."""

from kingsley.game.errors import InputError

MAX_SEED = 10**20 - 1
FIRST_TWISTER_SEED = 32000  # Below this, PySolFC shuffles with a weaker generator.


def parse_seed(seed: int | str) -> int:
    if not str(seed).isdecimal() or not 1 <= int(seed) <= MAX_SEED:
        raise InputError(f"bad seed {seed!r}: seeds are whole numbers from 1 to {MAX_SEED}")
    return int(seed)
