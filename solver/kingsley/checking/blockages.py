"""This module finds a card that no line of play gets out of the waste, with a proof. docs/checking.md has the argument.

Here a card is its number in the talon, which is the waste from its bottom and then the stock.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from kingsley.checking.layouts import Layout, best_layout
from kingsley.checking.limits import LimitReached, StateLimit
from kingsley.checking.lines import Lines, LineState
from kingsley.checking.pool import Moment, Search, ahead_of, covers
from kingsley.game.moves import TURN
from kingsley.game.position import Position, table_of

# Each of these limits is a number of states.
_OPENING_STATES = 400  # The ways in which the next cards can be turned get this many states in all.
_SHORT_PROOF = 40  # Each suspect gets this many states for a first try.
_LONG_PROOFS = 7000  # All suspects together get this many for a second try.
_LAST_PROOF = 8000  # The bottom of the waste then gets this many.
_EXAMPLE_STATES = 2000  # The search for a way to uncover the trapped card gets this many.
_MOST_RIVALS = 5


class Scene(NamedTuple):
    """It supposes that the trapped card is on top of the waste at some moment, and counts the cards."""

    waste: tuple[int, ...]
    moment: Moment
    layout: Layout  # This is the best that the foundations could do with the cards that have been played,
    left_out_with_it: tuple[int, ...]  # and they would leave out these ranks if the trapped card were played too.


class Blockage(NamedTuple):
    """These facts hold in every line of play."""

    card: int  # It comes to lie in the waste, and never leaves.
    under: tuple[int, ...]  # These always lie under it.
    may_have_more_under: bool
    forced_turns: int  # At the start, turning the stock is the only legal move this many times.
    deadline: int | None  # Once this many cards have left the stock, it has no place when it is on top.
    at_the_end: Scene  # Of the wastes that it can top, this one leaves the fewest cards out.
    example: Scene | None  # Here it has no place. There is none if the cards under it may differ.

    @property
    def left_over(self) -> tuple[int, ...]:
        """If it were on top of the waste at the end, at least these ranks would not be home."""
        return self.at_the_end.layout.left_out


class Rivals(NamedTuple):
    """In every line of play, one of these comes to lie at the bottom of the waste, and never leaves."""

    cards: tuple[int, ...]


class _Suspect(NamedTuple):
    card: int
    states: list[LineState]  # No line gets it out of the waste without coming through one of these.

    @property
    def wastes(self) -> set[tuple[int, ...]]:
        """Return the wastes of those states, each up to the card."""
        return {state.waste[: state.waste.index(self.card) + 1] for state in self.states}


def find_blockage(position: Position) -> Blockage | Rivals | None:
    """Of several trapped cards, prefer the one with the earliest deadline, which is the easiest to understand."""
    if not covers(position.variant):
        return None
    lines = Lines(position)
    forced_turns = _forced_turns(position)
    start = lines.start
    for _ in range(forced_turns):
        start = lines.after_turn(start)

    # 1. A card that is past its deadline when it arrives needs no search.
    doubtful = []
    for suspect in _suspects(lines, start):
        deadline = _deadline(lines, suspect)
        dealt = len(position.stock) - suspect.states[0].stock_left
        if deadline is not None and deadline <= dealt:
            return _blockage(lines, suspect, forced_turns)
        order = (math.inf, -suspect.card) if deadline is None else (deadline, suspect.card)
        doubtful.append((order, suspect))

    # 2. Search for a way out for each of the others: first briefly, and then at length.
    shared_limit = StateLimit(_LONG_PROOFS)
    for is_long in (False, True):
        for _, suspect in sorted(doubtful):
            with suppress(LimitReached):
                if not _might_leave(lines, suspect, shared_limit if is_long else StateLimit(_SHORT_PROOF)):
                    return _blockage(lines, suspect, forced_turns)

    # 3. Every line may still come to a waste that is never emptied, with one of a few cards at its bottom.
    with suppress(LimitReached):
        dead_ends = _never_cleared(lines, start, StateLimit(_LAST_PROOF))
        cards = tuple(sorted({state.waste[0] for state in dead_ends}))
        if len(cards) == 1:
            return _blockage(lines, _Suspect(cards[0], dead_ends), forced_turns)
        if 1 < len(cards) <= _MOST_RIVALS:
            return Rivals(cards)
    return None


def _forced_turns(position: Position) -> int:
    table = table_of(position)
    turns = 0
    while table.legal_moves() == [TURN]:
        table.make(TURN)
        turns += 1
    return turns


def _suspects(lines: Lines, state: LineState) -> Iterator[_Suspect]:
    """Yield the cards of the waste, and then each that every line turns, for as long as there are few lines."""
    yield from (_Suspect(card, [state]) for card in state.waste)
    states = [state]
    states_left = _OPENING_STATES
    while stock_left := states[0].stock_left:
        card = lines.next_card(states[0])
        met = list(islice(lines.up_to_the_next_card(states), states_left + 1))
        states_left -= len(met)
        if states_left < 0:
            return
        states = [each for each in met if each.stock_left < stock_left]
        if all(card in each.waste for each in states):
            yield _Suspect(card, states)


def _deadline(lines: Lines, suspect: _Suspect) -> int | None:
    """Return after how many stock cards this card never has a place, or None if it has one at the end."""
    game = lines.game
    stock_size = game.moment[0]
    left_when_turned = min(stock_size, lines.talon_size - suspect.card - 1)
    fewest_left = left_when_turned + 1
    for waste in map(lines.ranks, suspect.wastes):
        has_a_place = (game.fits(waste) & game.fits(waste[:-1])).any(axis=(1, 2))  # By the stock cards left.
        fewest_left = min([fewest_left, *np.flatnonzero(has_a_place).tolist()])
    return stock_size - fewest_left + 1 if fewest_left else None


def _floor_test(lines: Lines, limit: StateLimit) -> Callable[[LineState, int], bool]:
    """Return a test of whether a state's waste might come down to this many cards."""
    search_down_to = cache(lambda floor: Search(lines.game, limit, floor))

    @cache
    def might_come_down(state: LineState, floor: int) -> bool:
        limit()
        search = search_down_to(floor)
        waste = lines.ranks(state.waste)
        if state.cells is None or len(waste) == floor:
            return search.succeeds(waste, state.moment)
        # While the cells are known, the caller learns more by following them than a search without them would.
        return bool(ahead_of(state.moment, search.exits(waste)).any())

    return might_come_down


def _might_leave(lines: Lines, suspect: _Suspect, limit: StateLimit) -> bool:
    might_come_down = _floor_test(lines, limit)

    def might_leave(state: LineState) -> bool:
        return might_come_down(state, state.waste.index(suspect.card))

    for state in lines.in_reach(suspect.states, goes_on=might_leave):
        if suspect.card not in state.waste or (state.cells is None and might_leave(state)):
            return True
    return False


def _never_cleared(lines: Lines, start: LineState, limit: StateLimit) -> list[LineState]:
    """Return the states whose waste can never be emptied, if every line comes to one. Otherwise return none."""
    might_come_down = _floor_test(lines, limit)
    dead_ends = []
    for state in lines.in_reach([start], goes_on=lambda state: might_come_down(state, 0)):
        if not state.waste and not state.stock_left:
            return []
        if not might_come_down(state, 0):
            dead_ends.append(state)
    return dead_ends


def _blockage(lines: Lines, suspect: _Suspect, forced_turns: int) -> Blockage:
    wastes = sorted(suspect.wastes)
    under = tuple(card for card in wastes[0][:-1] if all(card in waste for waste in wastes))
    ends = (_scene(lines, waste, (0, 0, 0)) for waste in wastes)
    at_the_end = min(ends, key=lambda scene: len(scene.layout.left_out))
    deadline = _deadline(lines, suspect)
    example = None if wastes[1:] else _example(lines, suspect, deadline)
    return Blockage(suspect.card, under, len(wastes) > 1, forced_turns, deadline, at_the_end, example)


def _example(lines: Lines, suspect: _Suspect, deadline: int | None) -> Scene | None:
    """Choose a moment at which a player might hope to free the card: as good play would uncover it, or its deadline."""
    (waste,) = suspect.wastes
    state = suspect.states[0]
    moment = _moment_when_uncovered(lines, state, len(waste))
    if moment is None and deadline is not None:
        stock_left = min(state.stock_left, lines.game.moment[0] - deadline)
        moment = (stock_left, *state.moment[1:])
    if moment is None or not any(moment):
        return None
    scene = _scene(lines, waste, moment)
    has_no_place = max(len(scene.layout.left_out), len(scene.left_out_with_it)) > lines.game.cells
    return scene if has_no_place else None


def _moment_when_uncovered(lines: Lines, state: LineState, floor: int) -> Moment | None:
    """Bring the waste down to this many cards in the checker's game, and then play what fits from the reserves."""
    game = lines.game
    search = Search(game, StateLimit(_EXAMPLE_STATES), floor)
    waste, moment = lines.ranks(state.waste), state.moment
    try:
        if not search.succeeds(waste, moment):
            return None
        while len(waste) > floor:
            waste, moment = next(after for after in game.moves(waste, moment) if search.succeeds(*after))
    except LimitReached:
        return None
    while later := next((then for rest, then in game.moves(waste, moment) if rest == waste), None):
        moment = later
    return moment


def _scene(lines: Lines, waste: tuple[int, ...], moment: Moment) -> Scene:
    def layout_without(cards: tuple[int, ...]) -> Layout:
        ranks = lines.ranks(cards)
        counts = lines.game.out[(slice(1, -1), *moment)].tolist()
        return best_layout([count - ranks.count(rank) for rank, count in enumerate(counts, 1)])

    return Scene(waste, moment, layout_without(waste), layout_without(waste[:-1]).left_out)
