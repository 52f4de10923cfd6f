"""These functions ask the two provers about a position: the search, and the SAT model."""

import heapq
from collections.abc import Hashable
from typing import NamedTuple, cast

from kingsley.game.language import translatable
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.kernels.core.jit import Array
from kingsley.kernels.search.slices import EXHAUSTED, ONLY_POOLED, OVERRUN
from kingsley.sat.process import NoAnswer, Refutation, decide_in_process
from kingsley.solving.bridge.encoding import Start, start_at
from kingsley.solving.budget import Budget, Clock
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
_LIMITS = {NoAnswer.GIVEN_UP: "time", NoAnswer.OUT_OF_MEMORY: "sat memory", NoAnswer.KILLED: "sat killed"}

Finding = Array | Proof | Undecided  # The array is a winning search line, which real piles have yet to confirm.


def run_schedule(searcher: Searcher, start: Start, budget: Budget) -> Finding:
    """Run the method's passes until one finds a winning line or a proof, or the budget ends."""
    facts = first_facts(start, searcher.pruning)
    overruns = 0
    for row in rows_of(budget.method, start.variant):
        passes = iter(row.passes)
        while row.applies(facts) and (search := next(passes, None)):
            report = searcher.run_pass(search, start, budget.max_nodes, goes_on=True)
            if report.line is not None:
                return report.line
            if proof := proof_from(report):
                return proof
            if limit := searcher.limit_reached(budget.max_nodes):
                return Undecided(limit)

            if report.outcome == EXHAUSTED:  # That was a beam, and every other beam tries the same moves.
                facts.discard(BEAMS_MAY_WIN)
            if report.outcome == ONLY_POOLED:
                facts.discard(POOL_MAY_DECIDE)
            overruns = overruns + 1 if report.outcome == OVERRUN else 0
            if overruns == _MAX_OVERRUNS:
                return Undecided("memory")
    raise AssertionError("a schedule never ends")


def answer_on_real_piles(searcher: Searcher, start: Position, budget: Budget, finding: Finding) -> Answer:
    """Turn a winning search line into a Win. A proof, or the lack of one, is an answer as it is."""
    if isinstance(finding, Proof | Undecided):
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

    if limit := searcher.limit_reached(budget.max_nodes):
        return Undecided(limit)
    split_into_cases(start, [])
    while waiting:
        case = heapq.heappop(waiting)
        finding = run_schedule(searcher, start_at(case.position), budget)
        if isinstance(finding, Undecided):
            return finding
        if isinstance(finding, Proof):
            proofs.append(finding)
        elif (moves := searcher.routes.real_moves(case.position, finding)) is not None:
            return Win(start, case.moves + moves)
        elif limit := searcher.limit_reached(budget.max_nodes):
            return Undecided(limit)
        else:
            split_into_cases(case.position, case.moves)
    return proof_by_cases(start, examined, proofs)


def prove_without_restrictions(searcher: Searcher, position: Position, budget: Budget) -> Proof | None:
    """Search the same cards without the restrictions. That game has fewer states, since it keeps no layouts."""
    if not position.variant.restrictions:
        return None
    unrestricted = without_restrictions(position)
    finding = run_schedule(searcher.with_rules_of(unrestricted.variant), start_at(unrestricted), budget)
    return proof_from_unrestricted(position, finding) if isinstance(finding, Proof) else None


def ask_sat(position: Position, clock: Clock) -> Answer:
    answer = decide_in_process(position, gives_up=lambda: clock.has_run_out(translatable("Solving the SAT model")))
    if isinstance(answer, NoAnswer):
        return Undecided(_LIMITS[answer])
    if isinstance(answer, Refutation):
        return cast(Proof, proof_from(answer))
    return Win(position, answer)
