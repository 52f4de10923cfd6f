"""These kernels say which counts the foundations of Deuces and Queens can hold. Those run 2 up to A, and Q down to K.

Here a layout is given by `rising`: the Counts of the cards that lie on rising piles. While the counts have slack,
transfers lead from any layout to any other. Without slack no transfer is possible, and layouts of the same counts
differ in their number of complete rising piles. A state then keeps that number too. docs/proofs.md has the arguments.
"""

from typing import NamedTuple

from kingsley.kernels.core.counts import (
    ACE,
    ALL_RANKS,
    KING,
    PILES_PER_SEQUENCE,
    QUEEN,
    Counts,
    contains,
    count_of,
    one_card,
    steps_down,
    total,
)
from kingsley.kernels.core.jit import implements, kernel, routine
from kingsley.kernels.core.state import ONE_COMPLETE_PILE
from kingsley.kernels.kinds import interface
from kingsley.kernels.kinds.interface import Ring

_TWO = 2
_TWO_TO_JACK = one_card(QUEEN) - one_card(_TWO)  # This mask selects those ranks.
_WITH_SLACK = 1  # As a result of `ways_to_move`, this is the one way to a state that counts no complete piles.


class _Limits(NamedTuple):
    slack: int
    fewest_complete: int  # A layout has at least this many complete rising piles.
    most_complete: int  # A layout has at most this many.
    piles_lacking: int  # The queens would need this many piles beyond the eight.


@kernel
def _limits_of(counts: Counts) -> _Limits:
    aces = count_of(counts, ACE)
    kings = count_of(counts, KING)
    queens = count_of(counts, QUEEN)
    # A step down forces a rising pile to end there.
    ending_below_queen = total(steps_down(counts) & _TWO_TO_JACK)
    ending_on_king = max(0, kings - aces)
    spare = count_of(counts, _TWO) - aces - ending_below_queen

    slack = spare - ending_on_king
    fewest_complete = max(0, queens - PILES_PER_SEQUENCE - spare)
    most_complete = min(PILES_PER_SEQUENCE - ending_below_queen, kings) - ending_on_king
    piles_lacking = queens + ending_below_queen - 2 * PILES_PER_SEQUENCE
    return _Limits(slack, fewest_complete, most_complete, piles_lacking)


@implements(interface.excess, Ring)
@implements(interface.crowding, Ring)
@kernel
def _excess(kind: Ring, counts: Counts) -> int:
    limits = _limits_of(counts)
    return max(-limits.slack, limits.fewest_complete - limits.most_complete, limits.piles_lacking)


@implements(interface.cards_too_many, Ring)
@kernel
def _cards_too_many(kind: Ring, pool: Counts, rank: int, cells: int) -> int:
    """A built pile holds any number of cards, so no pool is too large."""
    return 0


@implements(interface.encode_foundations, Ring)
@kernel
def _encode_foundations(kind: Ring, counts: Counts, complete_piles: int) -> int:
    return counts + complete_piles * ONE_COMPLETE_PILE if _limits_of(counts).slack == 0 else counts


@kernel
def _only_layout(counts: Counts, complete_piles: int) -> Counts:
    """Return the rising cards in the one layout of these counts, which have no slack, with this many complete piles."""
    piles = complete_piles + max(0, count_of(counts, KING) - count_of(counts, ACE))
    rising = complete_piles * one_card(ACE) + piles * (one_card(KING) + one_card(QUEEN))
    for rank in range(QUEEN - 1, ACE, -1):
        piles += max(0, count_of(counts, rank) - count_of(counts, rank + 1))
        rising += piles * one_card(rank)
    return rising


@kernel
def _wrapped(rank: int) -> int:
    return (rank + KING - ACE) % KING + ACE


@routine
def _is_layout(counts: Counts, rising: Counts) -> bool:
    """Tell whether, in each direction, no rank has more cards than the rank that it is built on."""
    if not contains(counts, rising):
        return False
    rising_piles = falling_piles = PILES_PER_SEQUENCE
    for height in range(KING):
        still_rising = count_of(rising, _wrapped(_TWO + height))
        still_falling = count_of(counts - rising, _wrapped(QUEEN - height))
        if still_rising > rising_piles or still_falling > falling_piles:
            return False
        rising_piles = still_rising
        falling_piles = still_falling
    return True


@kernel
def _ways_from_layout(rising: Counts, counts_after: Counts, rank: int, change: int) -> int:
    """Try the move on a rising and on a falling pile. Returns a bit for each number of complete piles afterwards."""
    ways = 0
    for rising_change in range(min(0, change), max(0, change) + 1):
        rising_after = rising + rising_change * one_card(rank)
        if count_of(rising, rank) + rising_change >= 0 and _is_layout(counts_after, rising_after):
            ways |= 1 << count_of(rising_after, ACE)
    return ways


@routine
def ways_to_move(kind: Ring, foundations: int, rank: int, change: int) -> int:
    """List the ways to PLAY or TAKE_BACK a rank, as a bit for each number of complete piles in the state afterwards."""
    before = foundations & ALL_RANKS
    after = before + change * one_card(rank)
    if count_of(before, rank) + change < 0 or _excess(kind, after) > 0:
        return 0
    limits = _limits_of(after)

    if _limits_of(before).slack == 0:
        layout = _only_layout(before, foundations // ONE_COMPLETE_PILE)
        ways = _ways_from_layout(layout, after, rank, change)
        return _WITH_SLACK if ways != 0 and limits.slack > 0 else ways
    if limits.slack > 0:
        return _WITH_SLACK

    # Any layout can be had before the move, so a layout can follow it if the opposite move is possible from there.
    ways = 0
    for complete_piles in range(limits.fewest_complete, limits.most_complete + 1):
        if _ways_from_layout(_only_layout(after, complete_piles), before, rank, -change) != 0:
            ways |= 1 << complete_piles
    return ways
