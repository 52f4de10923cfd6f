"""This is PySolFC's shuffle, compiled. Some players finish a game sooner than game/dealing.py can deal it."""

from kingsley.kernels.core.board import RESERVE_SIZE, EncodedPosition
from kingsley.kernels.core.jit import Array, int64, kernel, quick_entry
from kingsley.kernels.core.state import EMPTY


@kernel
def _shuffle(ranks: Array, small_seed: int, twister_words: Array) -> None:
    """Run the Fisher-Yates shuffle from the end of the pack, with the generator that PySolFC uses for the seed."""
    state = small_seed
    for draw in range(len(ranks) - 1):
        last = len(ranks) - 1 - draw
        if small_seed > 0:
            state = (state * 214013 + 2531011) % 2**31
            other = (state >> 16) % (last + 1)
        else:
            # Python's random() makes a fraction of 53 bits from two words.
            high = int64(twister_words[2 * draw]) >> 5
            low = int64(twister_words[2 * draw + 1]) >> 6
            fraction = ((high << 26) + low) / 2**53
            other = int64(fraction * (last + 1))
        ranks[last], ranks[other] = ranks[other], ranks[last]


@quick_entry
def deal_into(position: EncodedPosition, ranks: Array, small_seed: int, twister_words: Array) -> None:
    """Shuffle `ranks`, in which the foundations' first cards are EMPTY, and deal them.

    The shuffle uses the `small_seed` or, if that is 0, the words from the Mersenne Twister.
    """
    _shuffle(ranks, small_seed, twister_words)
    reserves = len(position.reserves)
    dealt = 0
    for index in range(len(ranks) - 1, -1, -1):
        rank = ranks[index]
        if rank == EMPTY:
            continue
        after_reserves = dealt - RESERVE_SIZE * reserves
        after_tableau = after_reserves - len(position.tableau)
        if after_reserves < 0:
            position.reserves[dealt % reserves, dealt // reserves] = rank
        elif after_tableau < 0:
            position.tableau[after_reserves, 0] = rank
        elif after_tableau < len(position.waste):
            position.waste[after_tableau] = rank
        else:
            position.stock[after_tableau - len(position.waste)] = rank
        dealt += 1
