"""This is PySolFC's shuffle, compiled. Some players finish a game sooner than game/dealing.py can deal it."""

from typing import NamedTuple

from kingsley.kernels.core.board import RESERVE_SIZE, EncodedPosition
from kingsley.kernels.core.jit import Array, int64, kernel, quick_entry, routine
from kingsley.kernels.core.state import EMPTY


class Shuffles(NamedTuple):
    """It says how to shuffle the pack for each of some seeds."""

    pack: Array  # These are the ranks before the shuffle. The foundations' first cards are EMPTY.
    ranks: Array  # The pack is shuffled here.
    small_seeds: Array  # A deal has 0 here if it is shuffled by the Mersenne Twister,
    twister_words: Array  # whose words are then in its row of this.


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


@routine
def deal_shuffle(position: EncodedPosition, shuffles: Shuffles, number: int) -> None:
    """Shuffle the pack in the way that has this number, and deal it."""
    pack, ranks, small_seeds, twister_words = shuffles
    for index in range(len(pack)):
        ranks[index] = pack[index]
    _shuffle(ranks, small_seeds[number], twister_words[number])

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


deal_into = quick_entry(deal_shuffle)  # Python calls this one.
