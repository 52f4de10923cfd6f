"""Asks the two provers about a position: the searches, and the SAT model."""

import heapq
from dataclasses import replace
from typing import cast

from kingsley.engine.core.jit import Array
from kingsley.engine.search.common import EXHAUSTED, ONLY_POOLED, OVERRUN
from kingsley.game.language import translatable
from kingsley.game.moves import Move
from kingsley.game.position import Position, position_after, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.sat.process import NoAnswer, Refutation, decide_apart
from kingsley.solving.bridge.encoding import Start, start_at
from kingsley.solving.budget import Budget, Clock
from kingsley.solving.proving.passes import Leads, passes
from kingsley.solving.proving.proofs import (
    Answer,
    Proof,
    Undecided,
    Win,
    proof_by_cases,
    proof_by_freer_game,
    proof_from,
)
from kingsley.solving.proving.searcher import Searcher

_PATIENCE = 8  # Give up after this many passes in a row have run out of memory.
_LIMITS = {NoAnswer.GIVEN_UP: "time", NoAnswer.OUT_OF_MEMORY: "sat memory", NoAnswer.KILLED: "sat killed"}

Finding = Array | Proof | Undecided  # The array is a winning line of search moves.


def run_method(searcher: Searcher, start: Start, budget: Budget) -> Finding:
    """Run the method's passes until one finds a winning line or a proof, or the budget ends."""
    overruns, leads = 0, Leads(pooled_game=searcher.pruning.pools)
    for search in passes(budget.method, start, leads):
        report = searcher.run_pass(search, start, budget.max_nodes, goes_on=True)
        if report.line is not None:
            return report.line
        if proof := proof_from(report):
            return proof
        if limit := searcher.limit_reached(budget.max_nodes):
            return Undecided(limit)
        leads.beams &= report.outcome != EXHAUSTED
        leads.pooled_game &= report.outcome != ONLY_POOLED
        overruns = overruns + 1 if report.outcome == OVERRUN else 0
        if overruns == _PATIENCE:
            break
    return Undecided("memory")


def settle(searcher: Searcher, start: Position, budget: Budget, found: Finding) -> Answer:
    """Play a win that was found out on real piles.

    Nearly always the first search settles it. But where a long foundation of Racing Aces has overtaken a short
    one, the counts can promise a win that real piles do not allow. Then real moves are tried, best first.
    """
    waiting: list[tuple[int, int, Position, list[Move]]] = [(0, 0, start, [])]
    seen, examined, proofs = set(), [], []
    while waiting:
        _, _, position, path = heapq.heappop(waiting)
        if path:
            found = run_method(searcher, start_at(position), budget)
        if isinstance(found, Undecided) or (isinstance(found, Proof) and not path):
            return found
        if isinstance(found, Proof):
            proofs.append(found)
            continue
        if (moves := searcher.routes.real_moves(position, found)) is not None:
            return Win(start, path + moves)
        if limit := searcher.limit_reached(budget.max_nodes):
            return Undecided(limit)
        examined.append(position)
        for move in table_of(position).legal_moves():
            child = position_after(position, [move])
            if (key := up_to_symmetry(child)) not in seen:
                seen.add(key)
                heapq.heappush(waiting, (-sum(map(len, child.foundations)), len(seen), child, [*path, move]))
    return proof_by_cases(start, examined, proofs)


def ask_freer_game(searcher: Searcher, position: Position, budget: Budget) -> Proof | None:
    """Without its restrictions a game has fewer states, since counts stand for all layouts of the foundations."""
    if not position.variant.restrictions:
        return None
    freer = replace(position, rules=position.variant.unrestricted.rules_name)
    found = run_method(searcher.lent_to(freer.variant), start_at(freer), budget)
    return proof_by_freer_game(position, found) if isinstance(found, Proof) else None


def ask_sat(position: Position, clock: Clock) -> Answer:
    answer = decide_apart(position, gives_up=lambda: clock.has_run_out(translatable("Solving the SAT model")))
    if isinstance(answer, NoAnswer):
        return Undecided(_LIMITS[answer])
    return cast(Proof, proof_from(answer)) if isinstance(answer, Refutation) else Win(position, answer)
