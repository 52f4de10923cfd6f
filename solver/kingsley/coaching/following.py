"""Following the solver's own lines up to a commitment, although each hint is asked for afresh.

Asked again after a move, the solver may begin by undoing it. So we walk ahead, and ask it at every place. Places that
lead round in a circle become one group, which is left by the best link of any of its members' lines. A group's exit
depends on its members alone, so a walk from any later place forms the same groups, and hints pass through each once.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kingsley.game.moves import Move
from kingsley.game.position import Position, position_on, table_of
from kingsley.game.symmetry import ranks, sorted_heights
from kingsley.solving.bridge.commitments import stage_of
from kingsley.solving.bridge.routing import search_line


class _Place(NamedTuple):
    """A position, but for suits, the order of cells, and transfers where the rules have them."""

    stage: int
    sizes: tuple[int, ...]  # Of the stock, the waste and the reserves.
    tableau: tuple[tuple[int, ...], ...]
    foundations: tuple[tuple[int, int], ...]


class _Link(NamedTuple):
    moves_left: int
    source: _Place
    target: _Place
    move: int


def follow(position: Position, find_win: Callable[[Position], Sequence[Move] | None]) -> list[int] | None:
    """The search moves of the next hints, or None if `find_win` fails on the way to a commitment or just after it."""
    start = place = _place_of(position)
    positions = {start: position}
    links: dict[_Place, list[_Link]] = {}
    groups: list[set[_Place]] = []

    def links_from(group: set[_Place]) -> list[_Link]:
        return sorted(link for member in group for link in links[member] if link.source in group)

    def exit_of(group: set[_Place]) -> _Link:
        return next(link for link in links_from(group) if link.target not in group)

    while True:
        if place in links:
            while place not in groups[-1]:
                groups[-2:] = [groups[-2] | groups[-1]]
        elif (win := find_win(positions[place])) is None:
            return None
        elif place.stage != start.stage:
            last = exit_of(groups[0])
            return [*_shortest_way(links_from(groups[0]), start, last.source), last.move]
        else:
            links[place] = list(_links_to_commitment(positions[place], win, positions))
            groups.append({place})
        place = exit_of(groups[-1]).target


def _place_of(position: Position) -> _Place:
    sizes = map(len, (position.stock, position.waste, *position.reserves))
    variant, tableau = position.variant, list(map(ranks, position.tableau))
    if variant.game.has_cells:
        tableau.sort()
    foundations = () if variant.has_transfers else sorted_heights(map(len, position.foundations))
    return _Place(stage_of(position), tuple(sizes), tuple(tableau), foundations)


def _links_to_commitment(position: Position, win: Sequence[Move], positions: dict[_Place, Position]) -> Iterator[_Link]:
    """Also notes a position for each place on the way."""
    table, source, line = table_of(position), _place_of(position), search_line(position, win).tolist()
    for move in win:
        table.play(move)
        if (target := _place_of(after := position_on(table))) != source:
            positions.setdefault(target, after)
            yield _Link(len(line), source, target, line.pop(0))
            if target.stage != source.stage:
                return
            source = target


def _shortest_way(links: list[_Link], start: _Place, end: _Place) -> list[int]:
    ways: dict[_Place, list[int]] = {start: []}
    while end not in ways:
        ways = {link.target: [*ways[link.source], link.move] for link in links if link.source in ways} | ways
    return ways[end]
