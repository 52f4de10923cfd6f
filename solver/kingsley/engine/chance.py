"""Random numbers that are the same on every machine and in every version of NumPy."""

from kingsley.engine.jit import Record, kernel

_LOW = 0xFFFFFFFF


@kernel
def _scrambled(word: int) -> int:
    word = (word ^ word >> 16) * 0x45D9F3B & _LOW
    word = (word ^ word >> 16) * 0x45D9F3B & _LOW
    return word ^ word >> 16


@kernel
def seed_chance(work: Record, seed: int) -> None:
    work.chance_key, work.draws = _scrambled(_scrambled(seed & _LOW) ^ seed >> 32), 0


@kernel
def choose_below(work: Record, limit: int) -> int:
    """One of 0 to limit - 1, evenly."""
    work.draws += 1
    return _scrambled(_scrambled(work.draws * 0x9E3779B9 & _LOW) ^ work.chance_key) * limit >> 32
