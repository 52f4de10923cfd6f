"""A card in a cell is locked if no plays and take-backs can get it home before another card enters the pool.

The pooled game forgets where the cards of the pool lie, except for the locked ones. Without them it would find wins
that real cells do not allow. It is always safe to miss a lock, and never safe to claim one that is not real.
"""

from kingsley.kernels.bounds.alternatives import add_alternative, allows_any_cells
from kingsley.kernels.core.counts import (
    ALL_RANKS,
    NO_CARDS,
    ONE_OF_EACH,
    PILES_PER_SEQUENCE,
    Counts,
    contains,
    descent,
    from_card_up,
    lowest_card,
    one_of_each,
    steps_down,
    steps_up,
    total,
    with_narrower_peaks,
    without_lowest_card,
)
from kingsley.kernels.core.jit import Record, int64, kernel, routine
from kingsley.kernels.kinds.interface import TwoWay, excess, foundations_hold, pool_fits


@kernel
def locked_cards(kind: TwoWay, pool: Counts, held: Counts) -> Counts:
    """Return those of the held cards that are locked, whatever else the cells hold.

    A card can go home in two cases. Either a neighbouring rank has a higher count at home, or the descent is below
    four. In that case a rising and a falling pile are spare, and can be made to meet at any rank. Take-backs only lower
    counts. So if no neighbour is higher with every other card at home, none is higher after any take-backs.
    """
    cell_count = kind.piles
    locked = held
    while True:
        home = pool - locked
        after_a_step_down = (steps_down(home) << 4) & ALL_RANKS
        before_a_step_up = steps_up(home) >> 4
        playable = one_of_each(locked) & one_of_each(after_a_step_down | before_a_step_up)
        if playable == NO_CARDS:
            break
        locked -= playable
    if locked == NO_CARDS or _can_free_a_pair(pool - locked, cell_count - total(locked)):
        return NO_CARDS
    return locked


@kernel
def _can_free_a_pair(home: Counts, free_cells: int) -> bool:
    """Tell whether the descent could fall below four, if every peak that fits in the free cells were taken back."""
    for _ in range(free_cells):
        home = with_narrower_peaks(home)
    return descent(home) < PILES_PER_SEQUENCE


@routine
def add_locks(
    kind: TwoWay,
    outcomes: Record,
    max_outcomes: int,
    stack: Record,
    pool: Counts,
    locked: Counts,
    card: Counts,
    parks: bool,
) -> None:
    """Add to `outcomes` each set of cards that may be locked once the card has entered the pool.

    The card goes to a cell if it `parks`, and otherwise home. For that, the cells must hold the `locked` cards, and
    enough peaks for the foundations to hold the rest, both before the move and after it. This lists every least set
    of such cards. Any real cells that allow the move contain one of them, and so contain its locked cards.

                  wall  A  2  3  4  5  6  7  8  9  T  J  Q  K  wall
        pool        4   4  1  2  2  1  1  2  1  1  1  1  1  4   4
        peaks                 3--4        7

    Here a queen goes home, and there are two cells. The descent is 5, so one peak must be in the cells: the least sets
    are (3 4) and (7). In neither case do the cells have room for the other peak, so both sets are locked.

    Sets grow one peak at a time, on the `stack`. No set is missed, because the descent falls only when the whole top
    of some peak is taken. Nor is one missed by taking peaks from left to right, because taking a peak uncovers only one
    that covers the same ranks, and perhaps more. That one may begin further left, so a peak is in order if its right
    edge is not before the left edge of the last peak taken.
    """
    cell_count = kind.piles
    usable_cells = cell_count - int64(parks)
    card_to_play = NO_CARDS if parks else card

    # 1. Begin with the cards that are already locked.
    stack.held[0] = locked
    stack.ranks[0] = ONE_OF_EACH
    stack.played[0] = NO_CARDS
    size = 1
    while size > 0 and not allows_any_cells(outcomes):
        size -= 1
        held = stack.held[size]
        ranks = stack.ranks[size]
        free_cells = usable_cells - total(held)

        # 2. Work on the position before the move if its foundations cannot hold the rest of the pool, and otherwise on
        # the position after it. The two may have different peaks, so a switch begins again from the left.
        played = card_to_play if foundations_hold(kind, pool - held) else NO_CARDS
        if played != stack.played[size]:
            ranks = ONE_OF_EACH
        home = pool - held + played
        peaks_too_many = excess(kind, home)

        # 3. If the foundations hold both positions, the set is complete. Only its locked cards are remembered.
        if peaks_too_many <= 0 and free_cells >= 0:
            held_after = held + card if parks else held
            add_alternative(outcomes, locked_cards(kind, pool + card, held_after), max_outcomes)
        if peaks_too_many <= 0 or peaks_too_many > free_cells:
            continue

        # 4. Otherwise try each peak in the cells. A peak runs from a step up to the next step down.
        left_edges = one_of_each(steps_up(home))
        right_edges = one_of_each(steps_down(home))
        while left_edges != NO_CARDS:
            left = lowest_card(left_edges)
            left_edges = without_lowest_card(left_edges)
            right = lowest_card(from_card_up(right_edges, left))
            peak = (2 * right - left) & ONE_OF_EACH  # This is one card of each rank from left to right.
            is_peak = (peak & left_edges) == NO_CARDS  # With another step up inside, it is only a shoulder.
            is_in_order = (right & ranks) != NO_CARDS
            if not (is_peak and is_in_order and total(peak) <= free_cells):
                continue
            if contains(pool, held + peak) and pool_fits(kind, home - peak, free_cells - total(peak)):
                stack.held[size] = held + peak
                stack.ranks[size] = from_card_up(ONE_OF_EACH, left)
                stack.played[size] = played
                size += 1
