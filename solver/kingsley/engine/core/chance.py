"""Random numbers that are the same on every machine and in every version of NumPy."""

import numpy as np

from kingsley.engine.core.jit import Record, kernel

CHANCE = np.dtype([("key", "i8"), ("draws", "i8")])
_LOW = 0xFFFFFFFF


@kernel
def _scrambled(word: int) -> int:
    word = (word ^ word >> 16) * 0x45D9F3B & _LOW
    word = (word ^ word >> 16) * 0x45D9F3B & _LOW
    return word ^ word >> 16


@kernel
def seed_chance(chance: Record, seed: int) -> None:
    chance.key, chance.draws = _scrambled(_scrambled(seed & _LOW) ^ seed >> 32), 0


@kernel
def choose_below(chance: Record, limit: int) -> int:
    """One of 0 to limit - 1, evenly."""
    chance.draws += 1
    return _scrambled(_scrambled(chance.draws * 0x9E3779B9 & _LOW) ^ chance.key) * limit >> 32
