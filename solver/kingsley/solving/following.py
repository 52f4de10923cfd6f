"""Following the solver's own lines up to a commitment, although each hint is asked for afresh.

Asked again after a move, the solver may begin by undoing it. So we walk ahead, and ask it at every place. Places that
lead round in a circle become one group, which is left by the best step of any of its members' lines. A group's exit
depends on its members alone, so a walk from any later place forms the same groups, and hints pass through each once.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kingsley.game.cards import RANK_OF
from kingsley.game.position import Position
from kingsley.game.table import Move, Table
from kingsley.solving.expansion import abstract


class _Place(NamedTuple):
    """A position, but for suits and moves between foundations."""

    stage: tuple[int, ...]  # Only a commitment changes it.
    tableau: tuple[tuple[int, ...], ...]


class _Step(NamedTuple):
    moves_left: int
    source: _Place
    target: _Place
    move: int


def follow(position: Position, find_win: Callable[[Position], Sequence[Move] | None]) -> list[int] | None:
    """The search moves of the next hints, or None if `find_win` fails on the way to a commitment or just after it."""
    start = place = _place_of(position)
    positions = {start: position}
    steps: dict[_Place, list[_Step]] = {}
    groups: list[set[_Place]] = []

    def steps_from(group: set[_Place]) -> list[_Step]:
        return sorted(step for member in group for step in steps[member] if step.source in group)

    def exit_of(group: set[_Place]) -> _Step:
        return next(step for step in steps_from(group) if step.target not in group)

    while True:
        if place in steps:
            while place not in groups[-1]:
                groups[-2:] = [groups[-2] | groups[-1]]
        elif (win := find_win(positions[place])) is None:
            return None
        elif place.stage != start.stage:
            last = exit_of(groups[0])
            return [*_shortest_way(steps_from(groups[0]), start, last.source), last.move]
        else:
            steps[place] = list(_steps_to_commitment(positions[place], win, positions))
            groups.append({place})
        place = exit_of(groups[-1]).target


def _place_of(position: Position) -> _Place:
    sizes = map(len, (position.stock, position.waste, *position.reserves))
    tableau = tuple(tuple(RANK_OF[card] for card in pile) for pile in position.tableau)
    return _Place((*sizes, tableau.count(())), tableau)


def _steps_to_commitment(position: Position, win: Sequence[Move], positions: dict[_Place, Position]) -> Iterator[_Step]:
    """Also notes a position for each place on the way."""
    table, source, line = Table(position), _place_of(position), abstract(position, win).tolist()
    for move in win:
        table.play(move)
        if (target := _place_of(after := table.position)) != source:
            positions.setdefault(target, after)
            yield _Step(len(line), source, target, line.pop(0))
            if target.stage != source.stage:
                return
            source = target


def _shortest_way(steps: list[_Step], start: _Place, end: _Place) -> list[int]:
    ways: dict[_Place, list[int]] = {start: []}
    while end not in ways:
        ways = {step.target: [*ways[step.source], step.move] for step in steps if step.source in ways} | ways
    return ways[end]
