"""Finds cards that no line of play gets out of the waste, and proves that. docs/checking.md has the argument."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, reduce
from itertools import islice, product
from typing import NamedTuple

from kingsley.checking.lines import Lines, State
from kingsley.checking.patience import OutOfPatience, Patience
from kingsley.checking.pool import Search, Waste, ahead_of
from kingsley.game.cards import ACE, KING
from kingsley.game.moves import TURN
from kingsley.game.position import Position, table_of
from kingsley.game.rules import PILES_PER_SEQUENCE

_OPENING_STATES = 400  # In all, for the ways in which the next cards can be turned.
_SHORT_PROOF, _LONG_PROOFS, _LAST_PROOF = 40, 7000, 8000  # States: for each card, for all together, for the bottom.
_MOST_RIVALS = 5


class Blockage(NamedTuple):
    """Facts about every line of play. A card is its place in the talon: the waste from its bottom, then the stock."""

    card: int  # It comes to lie in the waste, and never leaves.
    under: tuple[int, ...]  # These always lie under it.
    may_have_more_under: bool
    forced_turns: int  # At the start, turning the stock is the only legal move so many times.
    deadline: int | None  # Once so many cards have left the stock, there is no room for it and all that came after it.
    left_over: tuple[int, ...]  # With it on top of the waste and nothing else left, the fewest ranks that are not home.


class Rivals(NamedTuple):
    """In every line of play, one of these comes to lie at the bottom of the waste, and never leaves."""

    cards: tuple[int, ...]


class _Suspect(NamedTuple):
    card: int
    states: list[State]  # No line gets it out of the waste without coming through one of these.

    @property
    def wastes(self) -> set[tuple[int, ...]]:
        """Each up to the card."""
        return {state.waste[: state.waste.index(self.card) + 1] for state in self.states}


def find_blockage(position: Position) -> Blockage | Rivals | None:
    """Of several such cards, the one with the earliest deadline is the easiest to see through."""
    if not position.variant.game.is_two_way_cell_game:
        return None
    lines, forced, doubtful = Lines(position), _forced_turns(position), []
    start = reduce(lambda state, _: lines.turned(state), range(forced), lines.start)
    for suspect in _suspects(lines, start):
        deadline = _deadline(lines, suspect)
        if deadline is not None and deadline <= len(position.stock) - suspect.states[0].moment[0]:
            return _blockage(lines, suspect, forced)
        doubtful.append(((math.inf, -suspect.card) if deadline is None else (deadline, suspect.card), suspect))
    shared = Patience(_LONG_PROOFS)
    for is_long, (_, suspect) in product((False, True), sorted(doubtful)):
        with suppress(OutOfPatience):
            if not _might_leave(lines, suspect, shared if is_long else Patience(_SHORT_PROOF)):
                return _blockage(lines, suspect, forced)
    with suppress(OutOfPatience):
        ends = _never_cleared(lines, start, Patience(_LAST_PROOF))
        cards = tuple(sorted({state.waste[0] for state in ends}))
        if 0 < len(cards) <= _MOST_RIVALS:
            return Rivals(cards) if cards[1:] else _blockage(lines, _Suspect(cards[0], ends), forced)
    return None


def _forced_turns(position: Position) -> int:
    table, turns = table_of(position), 0
    while table.legal_moves() == [TURN]:
        table.make(TURN)
        turns += 1
    return turns


def _suspects(lines: Lines, state: State) -> Iterator[_Suspect]:
    """The cards of the waste, and then each that every line turns, for as long as there are few lines."""
    yield from (_Suspect(card, [state]) for card in state.waste)
    states, allowed = [state], _OPENING_STATES
    while stock := states[0].moment[0]:
        card, met = lines.dealt(states[0].moment), list(islice(lines.up_to_the_next_card(states), allowed + 1))
        if (allowed := allowed - len(met)) < 0:
            return
        states = [each for each in met if each.moment[0] < stock]
        if all(card in each.waste for each in states):
            yield _Suspect(card, states)


def _deadline(lines: Lines, suspect: _Suspect) -> int | None:
    game, fewest_left = lines.game, min(lines.game.moment[0], lines.talon_size - suspect.card - 1) + 1
    for waste in map(lines.ranks, suspect.wastes):
        has_room = (game.fits(waste) & game.fits(waste[:-1])).any(axis=(1, 2))
        fewest_left = min([fewest_left, *has_room.nonzero()[0].tolist()])
    return game.moment[0] - fewest_left + 1 if fewest_left else None


def _hope(lines: Lines, patience: Patience) -> Callable[[State, int], bool]:
    """Whether the waste might come down to so many cards. While the cells are known, following them tells more."""
    search_down_to = cache(lambda floor: Search(lines.game, patience, floor))

    @cache
    def has_hope(state: State, floor: int) -> bool:
        patience()
        search, waste = search_down_to(floor), lines.ranks(state.waste)
        if state.cells is None or len(waste) == floor:
            return search.succeeds(waste, state.moment)
        return bool(ahead_of(state.moment, search.exits(waste)).any())

    return has_hope


def _might_leave(lines: Lines, suspect: _Suspect, patience: Patience) -> bool:
    has_hope = _hope(lines, patience)

    def might_leave(state: State) -> bool:
        return has_hope(state, state.waste.index(suspect.card))

    states = lines.in_reach(suspect.states, goes_on=might_leave)
    return any(suspect.card not in state.waste or (state.cells is None and might_leave(state)) for state in states)


def _never_cleared(lines: Lines, start: State, patience: Patience) -> list[State]:
    """States whose waste can never be emptied, if every line comes to one. Otherwise none."""
    has_hope, ends = _hope(lines, patience), []
    for state in lines.in_reach([start], goes_on=lambda state: has_hope(state, 0)):
        if not (state.waste or state.moment[0]):
            return []
        ends += [] if has_hope(state, 0) else [state]
    return ends


def _blockage(lines: Lines, suspect: _Suspect, forced_turns: int) -> Blockage:
    wastes = sorted(suspect.wastes)
    under = tuple(card for card in wastes[0][:-1] if all(card in waste for waste in wastes))
    left_over = min((_left_over(lines.ranks(waste)) for waste in wastes), key=len)
    return Blockage(suspect.card, under, len(wastes) > 1, forced_turns, _deadline(lines, suspect), left_over)


def _left_over(waste: Waste) -> tuple[int, ...]:
    """Goes up the ranks, with the fewest cards left out for each number of rising and falling piles that hold one."""
    fewest: dict[tuple[int, int], tuple[int, ...]] = {(PILES_PER_SEQUENCE, 0): ()}
    for rank in range(ACE, KING + 1):
        count, so_far, fewest = 2 * PILES_PER_SEQUENCE - waste.count(rank), fewest, {}
        for (rising, falling), left in so_far.items():
            for piles in product(range(rising + 1), range(falling, PILES_PER_SEQUENCE + 1)):
                if sum(piles) <= count:
                    longer = left + (rank,) * (count - sum(piles))
                    fewest[piles] = min(fewest.get(piles, longer), longer, key=len)
    return min(fewest.values(), key=len)
