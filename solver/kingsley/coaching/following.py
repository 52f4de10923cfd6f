"""This module makes hints follow the solver's own wins up to an irreversible move, although each is asked for afresh.

Asked again after a move, the solver may begin by undoing it. So we walk ahead, and ask it at every point on the way.
Points that lead round in a circle become one group. A group is left by the link, from any of its members' wins, that
is nearest to its end. That link depends on the members alone. So a walk from any later point forms the same groups,
and hints pass through each group only once.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kingsley.game.moves import Move
from kingsley.game.position import Position, position_on, table_of
from kingsley.game.symmetry import ranks, sorted_heights
from kingsley.solving.bridge.irreversible import stage_of
from kingsley.solving.bridge.routing import search_line


class _Point(NamedTuple):
    """It stands for all positions that differ only in suits, in the order of cells, and by transfers."""

    stage: int
    sizes: tuple[int, ...]  # These are the stock's, the waste's and the reserves'.
    tableau: tuple[tuple[int, ...], ...]
    foundations: tuple[tuple[int, int], ...]  # They matter only under no-transfer.


class _Link(NamedTuple):
    """It is one search move of a win. The link that is nearest to the end of its win sorts first."""

    moves_left: int
    source: _Point
    target: _Point
    move: int


def follow_wins(position: Position, find_win: Callable[[Position], Sequence[Move] | None]) -> list[int] | None:
    """Return the search moves of the next hints.

    Returns None if `find_win` fails on the way to an irreversible move, or just after it.
    """
    start = point = _point_of(position)
    positions = {start: position}
    links: dict[_Point, list[_Link]] = {}
    groups: list[set[_Point]] = []

    def links_from(group: set[_Point]) -> list[_Link]:
        return sorted(link for member in group for link in links[member] if link.source in group)

    def link_out_of(group: set[_Point]) -> _Link:
        return next(link for link in links_from(group) if link.target not in group)

    while True:
        if point in links:
            # The walk has come round in a circle, so all the groups on that circle become one.
            while point not in groups[-1]:
                latest = groups.pop()
                groups[-1] |= latest
        else:
            win = find_win(positions[point])
            if win is None:
                return None
            if point.stage != start.stage:
                way_out = link_out_of(groups[0])
                return [*_shortest_way(links_from(groups[0]), start, way_out.source), way_out.move]
            links[point] = list(_links_to_irreversible_move(positions[point], win, positions))
            groups.append({point})
        point = link_out_of(groups[-1]).target


def _point_of(position: Position) -> _Point:
    variant = position.variant
    sizes = map(len, (position.stock, position.waste, *position.reserves))
    tableau = list(map(ranks, position.tableau))
    if variant.game.has_cells:
        tableau.sort()
    foundations = () if variant.has_transfers else sorted_heights(map(len, position.foundations))
    return _Point(stage_of(position), tuple(sizes), tuple(tableau), foundations)


def _links_to_irreversible_move(
    position: Position, win: Sequence[Move], positions: dict[_Point, Position]
) -> Iterator[_Link]:
    """Yield the win's links up to its first irreversible move, and note a position for each point on the way."""
    table = table_of(position)
    source = _point_of(position)
    line = search_line(position, win).tolist()
    for move in win:
        table.play(move)
        after = position_on(table)
        target = _point_of(after)
        if target == source:  # That was a transfer.
            continue
        positions.setdefault(target, after)
        yield _Link(len(line), source, target, line.pop(0))
        if target.stage != source.stage:
            return
        source = target


def _shortest_way(links: list[_Link], start: _Point, end: _Point) -> list[int]:
    """Search breadth first. Each round adds the points that are one link further away."""
    ways: dict[_Point, list[int]] = {start: []}
    while end not in ways:
        longer_ways = {link.target: [*ways[link.source], link.move] for link in links if link.source in ways}
        ways = longer_ways | ways
    return ways[end]
