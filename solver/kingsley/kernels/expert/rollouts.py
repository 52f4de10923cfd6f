"""A rollout plays some turns on from a plan, with one order that the stock could have, and notes how the chance moves.

If the network were always right, the chance would stay the same on average. So the mean gain over many rollouts is the
network's error about that plan. Three things keep the luck of the cards from hiding that error:

- All plans get the same orders of the stock.
- The orders are spread evenly, and not drawn at random, so each rank comes at each place about as often as it should.
- A gain counts for less while few rollouts bear it out, and the more so the later its card.
"""

from math import isqrt

from kingsley.kernels.core.counts import ACE, Counts, count_of, one_card
from kingsley.kernels.core.jit import Record, kernel, routine
from kingsley.kernels.core.state import State, state_of
from kingsley.kernels.expert.features import unseen_cards
from kingsley.kernels.expert.later_turns import chance_at, plan_after_card
from kingsley.kernels.expert.limits import SearchLimits
from kingsley.kernels.expert.memory import MAX_DEPTH, ExpertMemory
from kingsley.kernels.kinds.interface import Kind

# From one rollout to the next, each place of the order steps round the sorted stock by a fraction of its own. These
# are the fractional parts of square roots of primes, so no two places keep in step.
_FRACTION_BITS = 30
_PRIMES = 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37
_STEPS = tuple(isqrt(prime << 2 * _FRACTION_BITS) % (1 << _FRACTION_BITS) for prime in _PRIMES[:MAX_DEPTH])
_DOUBT = 2.5  # The luck is the same at every card, but the error that shows at a card falls with its place.
_SURE = 0.01  # A rollout ends once its chance is this close to 0 or 1.


@kernel
def rank_at(unseen: Counts, size: int, rollout: int, place: int) -> int:
    """Return the card that this rollout deals at this place, out of `size` unseen cards."""
    fraction = ((rollout + 1) * _STEPS[place]) % (1 << _FRACTION_BITS)
    cards_before = (fraction * size) >> _FRACTION_BITS
    rank = ACE
    while cards_before >= count_of(unseen, rank):
        cards_before -= count_of(unseen, rank)
        rank += 1
    return rank


@routine
def roll_out(
    kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, rollout: int, state: State, trial: Record
) -> None:
    """Deal some cards from the end of a turn, and add the gain at each but the first to the trial."""
    unseen = unseen_cards(kind, board, memory.store.stacks, state)
    size = board.stock_size - state.dealt
    last_chance = 0.0
    for place in range(min(limits.depth, size)):
        rank = rank_at(unseen, size - place, rollout, place)
        unseen -= one_card(rank)
        plan = plan_after_card(kind, board, memory, limits, state, rank)
        state = state_of(plan)
        chance = chance_at(board, plan)
        if place > 0:
            trial.gains[place] += chance - last_chance
        if not _SURE < chance < 1 - _SURE:
            return
        last_chance = chance


@kernel
def estimated_chance(trial: Record, rollouts: int) -> float:
    """Each mean gain is taken as though some more rollouts had shown no gain."""
    chance = trial.next_card
    for place in range(1, MAX_DEPTH):
        chance += trial.gains[place] / (rollouts + _DOUBT * place * place)
    return chance
