"""PySolFC's shuffle, compiled, for players who take less time over a game than game/dealing.py takes to deal it."""

from kingsley.engine.core.board import RESERVE_SIZE, Deal
from kingsley.engine.core.jit import Array, brief_entry, kernel, wide
from kingsley.engine.core.state import EMPTY


@kernel
def _shuffle(ranks: Array, small_seed: int, twister_words: Array) -> None:
    congruential = small_seed
    for draw in range(len(ranks) - 1):
        last = len(ranks) - 1 - draw
        if small_seed > 0:
            congruential = (congruential * 214013 + 2531011) % 2**33
            other = (congruential >> 16 & 0x7FFF) % (last + 1)
        else:  # Python's random() makes a fraction of 53 bits from two words.
            bits = (wide(twister_words[2 * draw]) >> 5 << 26) + (wide(twister_words[2 * draw + 1]) >> 6)
            other = wide(bits / 2**53 * (last + 1))
        ranks[last], ranks[other] = ranks[other], ranks[last]


@brief_entry
def deal_into(deal: Deal, ranks: Array, small_seed: int, twister_words: Array) -> None:
    """Shuffle `ranks`, in which base cards are EMPTY, and deal them. With a `small_seed` of 0, use the words."""
    _shuffle(ranks, small_seed, twister_words)
    dealt = 0
    for place in range(len(ranks) - 1, -1, -1):
        if ranks[place] == EMPTY:
            continue
        after_reserves = dealt - RESERVE_SIZE * len(deal.reserves)
        after_tableau = after_reserves - len(deal.tableau)
        if after_reserves < 0:
            deal.reserves[dealt % len(deal.reserves), dealt // len(deal.reserves)] = ranks[place]
        elif after_tableau < 0:
            deal.tableau[after_reserves, 0] = ranks[place]
        elif after_tableau < len(deal.waste):
            deal.waste[after_tableau] = ranks[place]
        else:
            deal.stock[after_tableau - len(deal.waste)] = ranks[place]
        dealt += 1
