"""These functions run the search on a position, and give the SAT model its turns."""

import heapq
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple, cast

from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.kernels.core.jit import Array
from kingsley.kernels.search.slices import EXHAUSTED, ONLY_POOLED, OVERRUN
from kingsley.solving.bridge.encoding import Start, start_at
from kingsley.solving.budget import Budget
from kingsley.solving.proving.model_turns import ModelTurns
from kingsley.solving.proving.passes import Pooled
from kingsley.solving.proving.proofs import (
    Answer,
    Proof,
    Undecided,
    Win,
    proof_by_cases,
    proof_from,
    proof_from_unrestricted,
    without_restrictions,
)
from kingsley.solving.proving.schedule import BEAMS_MAY_WIN, POOL_MAY_DECIDE, first_facts, rows_of
from kingsley.solving.proving.searcher import Searcher

_MAX_OVERRUNS = 8  # The search gives up after this many passes in a row have run out of memory.
_MAX_MISSES = 4  # The pooled search is dropped once this many runs have found no real cells, or run out of memory.
_WEAK_SEARCH = 8  # The SAT model gets this many times as long as a search that lacks the pooled game, or memory.

Finding = Array | Answer  # The array is a winning search line, which real piles have yet to confirm.


def run_schedule(searcher: Searcher, start: Start, budget: Budget, model: ModelTurns | None = None) -> Finding:
    """Run the method's passes until one finds a winning line or a proof, or the budget ends.

    If a model is given, it gets a turn after each pass, and may be the one that decides.
    """
    facts = first_facts(start, searcher.pruning)
    overruns = 0
    has_overrun = False
    misses_left = _MAX_MISSES if start.variant.has_transfers else 1  # Without transfers, real cells are never found.
    for row in rows_of(budget.method, start.variant):
        passes = iter(row.passes)
        while row.applies(facts) and (search := next(passes, None)):
            nodes_before = searcher.nodes
            report = searcher.run_pass(search, start, budget.node_cap, goes_on=True)
            if report.line is not None:
                return report.line
            if proof := proof_from(report):
                return proof
            if limit := searcher.limit_reached(budget.node_cap):
                return Undecided(limit)

            if report.outcome == EXHAUSTED:  # That was a beam, and every other beam tries the same moves.
                facts.discard(BEAMS_MAY_WIN)
            if isinstance(search, Pooled) and report.outcome in (ONLY_POOLED, OVERRUN):
                misses_left -= 1
            if misses_left == 0:
                facts.discard(POOL_MAY_DECIDE)
            overruns = overruns + 1 if report.outcome == OVERRUN else 0
            if overruns == _MAX_OVERRUNS:
                return Undecided("memory")

            has_overrun |= report.outcome == OVERRUN
            share = 1 if POOL_MAY_DECIDE in facts and not has_overrun else _WEAK_SEARCH
            if model and (answer := model.take_turn(share * (searcher.nodes - nodes_before))):
                return answer
    raise AssertionError("a schedule never ends")


def answer_on_real_piles(searcher: Searcher, start: Position, budget: Budget, finding: Finding) -> Answer:
    """Turn a winning search line into a Win. Any other finding is an answer as it is."""
    if isinstance(finding, Answer):
        return finding
    moves = searcher.routes.real_moves(start, finding)
    return _search_move_by_move(searcher, start, budget) if moves is None else Win(start, moves)


class _Case(NamedTuple):
    """The case with most cards home sorts first, and of equals the oldest."""

    cards_left: int
    number: int
    position: Position
    moves: list[Move]


def _search_move_by_move(searcher: Searcher, start: Position, budget: Budget) -> Answer:
    """Try each real move from a position whose line has no real piles, and search again from there, best first.

    This is for Racing Aces. Where a long foundation has overtaken a short one, the counts can promise too much.
    """
    waiting: list[_Case] = []
    seen: set[Hashable] = set()
    examined: list[Position] = []
    proofs: list[Proof] = []

    def split_into_cases(position: Position, moves: list[Move]) -> None:
        examined.append(position)
        for move in table_of(position).legal_moves():
            after = position_after(position, [move])
            if (key := up_to_symmetry(after)) not in seen:
                seen.add(key)
                heapq.heappush(waiting, _Case(table_of(after).cards_left, len(seen), after, [*moves, move]))

    if limit := searcher.limit_reached(budget.node_cap):
        return Undecided(limit)
    split_into_cases(start, [])
    while waiting:
        case = heapq.heappop(waiting)
        finding = run_schedule(searcher, start_at(case.position), budget)
        if isinstance(finding, Undecided):
            return finding
        if isinstance(finding, Proof):
            proofs.append(finding)
        elif (moves := searcher.routes.real_moves(case.position, cast(Array, finding))) is not None:
            return Win(start, case.moves + moves)
        elif limit := searcher.limit_reached(budget.node_cap):
            return Undecided(limit)
        else:
            split_into_cases(case.position, case.moves)
    return proof_by_cases(start, examined, proofs)


def prove_without_restrictions(searcher: Searcher, position: Position, budget: Budget) -> Proof | None:
    """Search the same cards without the restrictions. That game has fewer states, since it keeps no layouts."""
    if not position.variant.restrictions:
        return None
    unrestricted = without_restrictions(position)
    bounded = replace(budget, decides=False)
    finding = run_schedule(searcher.with_rules_of(unrestricted.variant), start_at(unrestricted), bounded)
    return proof_from_unrestricted(position, finding) if isinstance(finding, Proof) else None
