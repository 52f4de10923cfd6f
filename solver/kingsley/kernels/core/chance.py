"""These random numbers are the same on every machine and in every version of NumPy."""

import numpy as np

from kingsley.kernels.core.jit import Record, kernel

GENERATOR = np.dtype([("key", "i8"), ("draws", "i8")])
_LOW_HALF = 0xFFFFFFFF


@kernel
def _scrambled(word: int) -> int:
    word = ((word ^ (word >> 16)) * 0x45D9F3B) & _LOW_HALF
    word = ((word ^ (word >> 16)) * 0x45D9F3B) & _LOW_HALF
    return word ^ (word >> 16)


@kernel
def seed_generator(generator: Record, seed: int) -> None:
    generator.key = _scrambled(_scrambled(seed & _LOW_HALF) ^ (seed >> 32))
    generator.draws = 0


@kernel
def random_below(generator: Record, limit: int) -> int:
    """Draw one of the numbers from 0 to limit - 1, all equally likely."""
    generator.draws += 1
    counter = (generator.draws * 0x9E3779B9) & _LOW_HALF
    fraction = _scrambled(_scrambled(counter) ^ generator.key)
    return (fraction * limit) >> 32


@kernel
def noise_below(seed: int, name: int, limit: int) -> int:
    """Return a number from 0 to limit - 1 that looks random, and is always the same for this seed and name."""
    return (_scrambled((seed * 0x9E3779B9 + name) & _LOW_HALF) * limit) >> 32
