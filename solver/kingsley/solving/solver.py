"""Decides positions. A win leaves this module only after the plain rules have replayed it, and a loss with a proof."""

import heapq
import threading
import time
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from kingsley.game.dealing import seeded_position
from kingsley.game.position import Position
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.table import Move, Table, replay
from kingsley.game.validation import check_all_seen, check_position
from kingsley.game.variant import Variant, variant_of
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, MIN_MEMORY, Budget
from kingsley.solving.compiling import prepare
from kingsley.solving.encoding import encode
from kingsley.solving.expansion import confirm_win
from kingsley.solving.passes import DepthFirst, FullSweep
from kingsley.solving.proofs import Proof, proof_by_cases
from kingsley.solving.results import WINNABLE, Solution
from kingsley.solving.searcher import Searcher, Undecided
from kingsley.solving.shortening import shorten


@dataclass(frozen=True)
class _Win:
    moves: list[Move]
    verdict: ClassVar[str] = WINNABLE
    reason: ClassVar[str] = "Every move was replayed on real piles."


def solve(
    position: Position,
    *,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Solution:
    """Whether a position can be won by a player who sees every card, and how.

    `method` is "auto" or "dfs". The search stops at `max_nodes` nodes or `time_limit` seconds, and its arrays take at
    most `memory` megabytes. Raises InputError for an impossible position or option.
    """
    return Solver(Budget(method, max_nodes, time_limit, memory)).solve(position)


class Solver:
    """Solves one position after another, in one thread, in the same memory."""

    def __init__(self, budget: Budget, stop: threading.Event | None = None) -> None:
        self._budget, self._stop = budget, stop
        self._searcher: Searcher | None = None

    def searcher_for(self, variant: Variant) -> Searcher:
        """Its kernels are compiled."""
        if self._searcher is None or self._searcher.variant != variant:
            prepare((Solver, variant.game), lambda: _exercise(Searcher(variant, Budget(memory=MIN_MEMORY))))
            self._searcher = Searcher(variant, self._budget, self._stop)
        return self._searcher

    def solve(self, position: Position) -> Solution:
        check_position(position)
        check_all_seen(position)
        return self.decide(position, is_for_people=True)

    def decide(self, position: Position, max_nodes: int | None = None, is_for_people: bool = False) -> Solution:
        """Solve a position that is known to be sound. Only a line for people is worth shortening."""
        searcher = self.searcher_for(variant_of(position))
        start = time.perf_counter()
        searcher.start_clock()
        answer = _settle(searcher, position, max_nodes or self._budget.max_nodes)
        moves = answer.moves if isinstance(answer, _Win) else None
        if moves and is_for_people:
            moves = shorten(searcher.expander, position, moves)
            confirm_win(replay(position, moves))
        line = None if moves is None else tuple(moves)
        return Solution(position, answer.verdict, line, searcher.nodes, time.perf_counter() - start, answer.reason)


def _settle(searcher: Searcher, start: Position, max_nodes: int) -> _Win | Proof | Undecided:
    """Search, and play a win out on real piles.

    Nearly always the first search settles it. But where a long foundation of Racing Aces has overtaken a short
    one, the counts can promise a win that real piles do not allow. Then real moves are tried, best first.
    """
    waiting: list[tuple[int, int, Position, list[Move]]] = [(0, 0, start, [])]
    seen, examined, proofs = set(), [], []
    while waiting:
        _, _, position, path = heapq.heappop(waiting)
        found = searcher.search(position, max_nodes)
        if isinstance(found, Undecided):
            return found
        if isinstance(found, Proof):
            if not path:
                return found
            proofs.append(found)
            continue
        table = replay(start, path)
        if (moves := searcher.expander.expand(table, found)) is not None:
            confirm_win(table)
            return _Win(path + moves)
        if undecided := searcher.limit_reached(max_nodes):
            return undecided
        examined.append(position)
        for move in table.legal_moves():
            child = replay(position, [move]).position
            if (key := up_to_symmetry(child)) not in seen:
                seen.add(key)
                heapq.heappush(waiting, (-sum(map(len, child.foundations)), len(seen), child, [*path, move]))
    return proof_by_cases(start, examined, proofs)


def _exercise(searcher: Searcher) -> None:
    """Call each kernel once."""
    position = seeded_position(searcher.variant, 1)
    for search in (DepthFirst(), FullSweep()):
        searcher.run_pass(search, encode(position), max_nodes=1)
    searcher.line_to(0)
    searcher.expander.expand(Table(position), np.zeros(0, np.int64))
