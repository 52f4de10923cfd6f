"""Decides positions. A win leaves this module only after the plain rules have replayed it."""

import heapq
import threading
import time
from typing import NamedTuple

import numpy as np

from kingsley.game.cards import RANK_OF
from kingsley.game.dealing import deal
from kingsley.game.position import Position
from kingsley.game.rules import PILES_PER_KIND, find_game, find_rules
from kingsley.game.table import Move, Table, replay
from kingsley.game.validation import check_all_seen, check_position
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, MIN_MEMORY, Budget
from kingsley.solving.compiling import prepare
from kingsley.solving.encoding import encode
from kingsley.solving.expansion import confirm_win, expand
from kingsley.solving.results import LIMIT_REASONS, UNDECIDED, UNWINNABLE, WINNABLE, Solution
from kingsley.solving.schedule import depth_first, passes
from kingsley.solving.searcher import Searcher
from kingsley.solving.shortening import shorten

_REPLAYED = "Every move was replayed on real piles."
_ALL_EXAMINED = "Every position that can be reached was examined, and none is won."


class _Answer(NamedTuple):
    verdict: str
    reason: str
    moves: list[Move] | None = None


def solve(
    position: Position,
    *,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Solution:
    """Whether a position can be won by a player who sees every card, and how.

    `method` is "auto" or "dfs". The search stops at `max_nodes` nodes or `time_limit` seconds, and its tables take at
    most `memory` megabytes. Raises InputError for an impossible position or option.
    """
    return Solver(Budget(method, max_nodes, time_limit, memory)).solve(position)


class Solver:
    """Solves one position after another, in one thread, on one set of tables."""

    def __init__(self, budget: Budget, stop: threading.Event | None = None) -> None:
        self._budget, self._stop = budget, stop
        self._searcher: Searcher | None = None

    def searcher_for(self, game_name: str, rules_name: str) -> Searcher:
        """The tables for this game, with its kernels compiled."""
        searcher = self._searcher
        if searcher is None or (searcher.game.name, searcher.rules.name) != (game_name, rules_name):
            game = find_game(game_name)
            rules = find_rules(game, rules_name)
            prepare(("solver", game), lambda: _exercise(Searcher(game, rules, Budget(memory=MIN_MEMORY))))
            searcher = self._searcher = Searcher(game, rules, self._budget, self._stop)
        return searcher

    def solve(self, position: Position) -> Solution:
        check_position(position)
        check_all_seen(position)
        return self.decide(position, is_for_people=True)

    def decide(self, position: Position, max_nodes: int | None = None, is_for_people: bool = False) -> Solution:
        """Solve a position that is known to be sound. Only a line for people is worth shortening."""
        searcher = self.searcher_for(position.game, position.rules)
        start = time.perf_counter()
        searcher.start_clock()
        verdict, reason, moves = _settle(searcher, position, max_nodes or self._budget.max_nodes)
        if moves and is_for_people:
            moves = shorten(searcher.board, searcher.space, position, moves)
            confirm_win(replay(position, moves))
        line = None if moves is None else tuple(moves)
        return Solution(position, verdict, line, searcher.nodes, time.perf_counter() - start, reason)


def _settle(searcher: Searcher, start: Position, max_nodes: int) -> _Answer:
    """Search, and play a win out on real piles.

    Nearly always the first search settles it. But where a long foundation of Racing Aces has overtaken a short
    one, the counts can promise a win that real piles do not allow. Then real moves are tried, best first.
    """
    waiting: list[tuple[int, int, Position, list[Move]]] = [(0, 0, start, [])]
    seen = set()
    while waiting:
        _, _, position, path = heapq.heappop(waiting)
        finding = searcher.search(position, max_nodes)
        if finding.limit:
            return _Answer(UNDECIDED, LIMIT_REASONS[finding.limit])
        if finding.is_lost and not path:
            return _Answer(UNWINNABLE, _how_proved(searcher))
        if finding.line is not None:
            table = replay(start, path)
            if (moves := expand(searcher.board, searcher.space, table, finding.line)) is not None:
                confirm_win(table)
                return _Answer(WINNABLE, _REPLAYED, path + moves)
            if limit := searcher.limit_reached(max_nodes):
                return _Answer(UNDECIDED, LIMIT_REASONS[limit])
            for move in table.legal_moves():
                child = replay(position, [move]).position
                if (key := _up_to_symmetry(child)) not in seen:
                    seen.add(key)
                    heapq.heappush(waiting, (-sum(map(len, child.foundations)), len(seen), child, [*path, move]))
    return _Answer(UNWINNABLE, _ALL_EXAMINED)


def _up_to_symmetry(position: Position) -> tuple[object, ...]:
    def ranks(pile: tuple[str, ...]) -> tuple[int, ...]:
        return tuple(RANK_OF[card] for card in pile)

    heights = sorted((number // PILES_PER_KIND, len(pile)) for number, pile in enumerate(position.foundations))
    tableau = sorted(map(ranks, position.tableau))
    return *heights, *tableau, *map(len, position.reserves), ranks(position.waste), len(position.stock)


def _how_proved(searcher: Searcher) -> str:
    if searcher.game.builds_on_tableau:
        return _ALL_EXAMINED
    if searcher.space.work.is_depth_first and searcher.space.work.expanded == 0:
        return "No line wins, even if cards could be swapped freely between the foundations and the tableau."
    return "Every line was followed until it ran out of moves, or a bound showed that it could no longer win."


def _exercise(searcher: Searcher) -> None:
    """Call each kernel once."""
    position = deal(1, searcher.game.name, searcher.rules.name)
    for each in (depth_first(), next(passes("auto", searcher.game, searcher.rules, position))):
        searcher.run(each, encode(position), max_nodes=1)
    searcher.winning_line()
    expand(searcher.board, searcher.space, Table(position), np.zeros(0, np.int64))
