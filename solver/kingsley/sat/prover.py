"""This module solves the formula, and adds the links that a solution breaks, until one can be played or there is none.

As the process that process.py starts, it is given a position, and runs a slice for each line that it reads. It
replies with winning moves, the links of a refutation, or else the conflicts so far.
"""

import ctypes
import json
import signal
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from pysat.solvers import Cadical300

from kingsley.game.moves import Move, names_of
from kingsley.game.position import Position
from kingsley.sat.formula import Formula
from kingsley.sat.links import Link, Links, broken_links
from kingsley.sat.model import Model
from kingsley.sat.playing import moves_for
from kingsley.sat.process import REPLY

# The formula is large and needs few conflicts, so CaDiCaL's usual upkeep costs more than it saves. Without rephasing,
# the solution after a link stays near the last, and breaks fewer new ones.
_OPTIONS = {"stabilizeonly": 1, "inprocessing": 0, "preprocesslight": 0, "chrono": 0, "lucky": 0, "rephase": 0}
_SLICE = 2000  # Conflicts: a second or two.
_CONFLICTS_PER_SOLUTION = 200  # A solution that breaks a link counts as this many, which take about as long.
_PR_SET_PDEATHSIG = 1


class Result(NamedTuple):
    moves: list[Move] | None  # None if the formula, with these links, has no solution.
    links: list[Link]


def decide(position: Position) -> Result:
    """CaDiCaL holds the GIL and cannot be stopped within a slice, so users get this through process.py."""
    return next(outcome for outcome in _slices(position) if isinstance(outcome, Result))


def _slices(position: Position) -> Iterator[int | Result]:
    """Yield the conflicts so far after each slice, and at last the result."""
    with Cadical300() as solver:
        solver.configure(_OPTIONS)
        model = Model(Formula(solver.add_clause), position)
        links = list[Link]()
        add_link = Links(model).add
        conflicts = 0
        while True:
            solver.conf_budget(_SLICE)
            is_satisfiable = solver.solve_limited()
            if is_satisfiable is False:
                yield Result(None, links)
                return
            if is_satisfiable:
                entries = model.entries(set(solver.get_model()))
                if not (broken := list(broken_links(position, entries))):
                    yield Result(moves_for(position, entries), links)
                    return
                for link in broken:
                    assert link not in links, f"a solution breaks {link}, which the formula has"
                    add_link(link)
                links += broken
            conflicts += _CONFLICTS_PER_SOLUTION if is_satisfiable else _SLICE
            yield conflicts


def replies(position: Position) -> Iterator[dict[str, Any]]:
    """Run a slice for each reply that is asked for."""
    for outcome in _slices(position):
        if not isinstance(outcome, Result):
            yield {"conflicts": outcome}
        elif outcome.moves is None:
            yield {"links": outcome.links}
        else:
            yield {"moves": names_of(outcome.moves)}


if __name__ == "__main__":
    if sys.platform == "linux":  # Here the kernel can end this process with its parent, even within a slice.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    for _order, reply in zip(sys.stdin, replies(Position(**json.loads(sys.argv[1]))), strict=False):
        print(REPLY + json.dumps(reply), flush=True)
