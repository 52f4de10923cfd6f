"""The best play with the stock unseen, worked out over every order of the last few cards.

It tries all the moves that a win can need, and never asks the network. So no blind player does better.
"""

from heapq import heappop, heappush
from typing import Any, NamedTuple

import numba
from numba.typed import Dict

from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.kernels.core.board import EncodedPosition, reserve_cards
from kingsley.kernels.core.counts import ACE, KING, NO_CARDS, Counts, count_of, one_card, total
from kingsley.kernels.core.jit import Array, Record
from kingsley.kernels.core.moves import ALL_NEEDED, RESERVE, WASTE, top_rank, without_top
from kingsley.kernels.core.state import EMPTY, State, state_of
from kingsley.kernels.expert.features import unseen_cards
from kingsley.kernels.expert.later_turns import after_next_card
from kingsley.kernels.expert.limits import SearchLimits
from kingsley.kernels.expert.memory import ExpertMemory, new_expert_memory
from kingsley.kernels.expert.plans import begin_game, plan_turn
from kingsley.kernels.kinds.interface import Kind, pool_fits, pool_in
from kingsley.kernels.search.successors import after_move, cards_not_home, generate_moves, is_won
from kingsley.solving.bridge.encoding import encode, new_board
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT

_STATE = numba.typeof(State(0, 0, 0, 0, 0, 0, 0))
_PILES = numba.typeof((0, 0, 0))


class _Known(NamedTuple):
    chances: Any  # This has the chance of dealing the next card from each state. With no stock left, it has the losses.
    can_be_cleared: Any
    max_states: int


class ExactPlay:
    def __init__(self, variant: Variant, max_states: int) -> None:
        self._arguments = kind_of(variant), new_board(variant), new_expert_memory(weights_for(variant, EXPERT)[0])
        self._max_states = max_states

    def chances(self, position: Position, players: list[SearchLimits]) -> list[float] | None:
        """Return the best chance, and then the best that is left after each player's plan for the present turn.

        Returns None if that takes too many states.
        """
        known = _Known(Dict.empty(_STATE, numba.float64), Dict.empty(_PILES, numba.boolean), self._max_states)
        start = _begin(*self._arguments, encode(position))
        best = _best_chance(*self._arguments, known, start)
        found = [best]
        for limits in players:
            is_open = best > 0 and not _is_full(known)
            end = _end_of_turn(*self._arguments, limits, start) if is_open else None
            found.append(_mean_over_cards(*self._arguments, known, end) if end else 0.0)
        return None if _is_full(known) else found


@numba.njit
def _is_full(known: _Known) -> bool:
    return len(known.chances) >= known.max_states


@numba.njit
def _begin(kind: Kind, board: Record, memory: ExpertMemory, position: EncodedPosition) -> State:
    return begin_game(kind, board, memory, position)


@numba.njit
def _end_of_turn(kind: Kind, board: Record, memory: ExpertMemory, limits: SearchLimits, state: State) -> State:
    return state_of(plan_turn(kind, board, memory, limits, state))


@numba.njit
def _best_chance(kind: Kind, board: Record, memory: ExpertMemory, known: _Known, start: State) -> float:
    """Return the best chance of any state that can be reached before the next card."""
    stacks = memory.store.stacks
    unseen = unseen_cards(kind, board, stacks, start)
    reached = {start: True}
    waiting = [(0, start)]
    ends = []
    while waiting:
        _, state = heappop(waiting)
        if is_won(board, state):
            return 1.0
        is_known_to_lose = unseen == NO_CARDS and state in known.chances
        if is_known_to_lose or not _could_be_cleared(kind, board, stacks, known, state, unseen):
            continue
        ends.append((cards_not_home(board, state), state))
        for index in range(generate_moves(kind, board, stacks, memory.move_list, ALL_NEEDED, state)):
            after = after_move(kind, board, memory.store, state, memory.move_list.moves[index])
            if after not in reached:
                reached[after] = True
                heappush(waiting, (total(board.all_cards - pool_in(kind, stacks, after)), after))

    best = 0.0
    for _, state in sorted(ends):
        if unseen == NO_CARDS:
            known.chances[state] = 0.0
        elif best < 1 and not _is_full(known):
            best = max(best, _mean_over_cards(kind, board, memory, known, state))
    return best


@numba.njit
def _mean_over_cards(kind: Kind, board: Record, memory: ExpertMemory, known: _Known, state: State) -> float:
    if state not in known.chances:
        unseen = unseen_cards(kind, board, memory.store.stacks, state)
        chances = 0.0
        for rank in range(ACE, KING + 1):
            if count_of(unseen, rank) > 0:
                after, _ = after_next_card(kind, board, memory, state, rank)
                chances += count_of(unseen, rank) * _best_chance(kind, board, memory, known, after)
        known.chances[state] = chances / (board.stock_size - state.dealt)
    return float(known.chances[state])


@numba.njit
def _could_be_cleared(kind: Kind, board: Record, stacks: Array, known: _Known, state: State, unseen: Counts) -> bool:
    """Tell whether the pool could fit at every step, if the unseen cards could be had at any time and in any order."""
    piles = state.waste, state.reserves, unseen
    if piles in known.can_be_cleared:
        return bool(known.can_be_cleared[piles])
    pool = board.all_cards - stacks[state.waste].cards - reserve_cards(board, state.reserves) - unseen
    could = pool == board.all_cards
    if pool_fits(kind, pool, kind.piles):
        for source in range(WASTE, RESERVE + board.reserve_count):
            if not could and top_rank(board, stacks, state, source) != EMPTY:
                could = _could_be_cleared(kind, board, stacks, known, without_top(stacks, state, source), unseen)
        for rank in range(ACE, KING + 1):
            if not could and count_of(unseen, rank) > 0:
                could = _could_be_cleared(kind, board, stacks, known, state, unseen - one_card(rank))
    known.can_be_cleared[piles] = could
    return could
