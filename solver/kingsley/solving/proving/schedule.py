"""These tables say which passes each method runs, and in which order. `run_schedule` in provers.py goes down them.

A row runs only while all of its `when` facts hold, and none of its `unless` facts. No row depends on the budget, which
only cuts the schedule short. So a larger budget never loses a verdict. benchmarks/passes.py measures what each decides.
"""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from enum import StrEnum, auto
from itertools import chain, count, islice
from typing import NamedTuple

from kingsley.game.variant import Variant
from kingsley.kernels.search.memory import MAX_WIDTH
from kingsley.solving.bridge.encoding import Start
from kingsley.solving.proving.passes import Beam, DepthFirst, Pass, Pooled, Pruning

_LIKELY, _VERY_LIKELY = 1600, 2400  # These scores stand for 96% and 99% to win.
_ENDING_CARDS = 24
_FIRST_RUN = 2500  # This many nodes go to the first run of the depth-first search,
_FIRST_POOLED_RUN = 1500  # and this many to that of the pooled search.
_POOLED_GROWTH = 1.2
_OPENING_RUNS = 3
_FIRST_WIDTH, _EXPANSIONS_PER_STATE = 8, 12
_LONGEST_ROUND = 20


class Fact(StrEnum):
    ENDING = auto()  # The stock is gone, or few cards are left.
    REFILLS = auto()  # The stock refills the tableau.
    # Passes can put an end to these two.
    BEAMS_MAY_WIN = auto()  # No beam has seen all that promising moves reach.
    POOL_MAY_DECIDE = auto()  # The pooled search has not failed again and again, for lack of real cells or of memory.


ENDING, REFILLS, BEAMS_MAY_WIN, POOL_MAY_DECIDE = Fact


class Row(NamedTuple):
    passes: Iterable[Pass]
    when: Set[Fact] = frozenset()
    unless: Set[Fact] = frozenset()

    def applies(self, facts: Set[Fact]) -> bool:
        return self.when <= facts and facts.isdisjoint(self.unless)


def _auto_opening(pooled_runs: Iterator[Pass]) -> list[Row]:
    return [
        Row([DepthFirst(100_000)], when={ENDING}),
        Row(islice(pooled_runs, _OPENING_RUNS), when={POOL_MAY_DECIDE}, unless={REFILLS}),
        Row([Beam(width=1, expansions=24, safe_score=_LIKELY)], when={BEAMS_MAY_WIN}),
        Row([Beam(width=4, expansions=50, safe_score=_VERY_LIKELY)], when={BEAMS_MAY_WIN}),
        # No beam comes between these runs, since it would clear the table that they share.
        Row(pooled_runs, when={POOL_MAY_DECIDE}),
    ]


def _pooled_runs() -> Iterator[Pass]:
    """Yield ever longer runs of the pooled search. Each has another order of moves, and keeps what is known."""
    for restart in count():
        yield Pooled(int(_FIRST_POOLED_RUN * _POOLED_GROWTH**restart), restart)


def _auto_round(number: int, restarts: Iterator[int]) -> list[Row]:
    """Where the pooled search cannot decide, `auto` goes in rounds. Each has four times the nodes of the last."""
    scale = min(number, _LONGEST_ROUND)
    width = min(_FIRST_WIDTH << scale, MAX_WIDTH)
    beams = (Beam(width, _EXPANSIONS_PER_STATE * width, restart=next(restarts)) for _ in range(2**scale))
    return [
        Row(beams, when={BEAMS_MAY_WIN}),
        Row([DepthFirst(_FIRST_RUN * 4**scale)]),
    ]


def _dfs_round(variant: Variant, number: int) -> list[Row]:
    """`dfs` restarts its search in each round. The pooled search is depth-first too, and shares the table."""
    run = _short_run(variant, number)
    return [
        Row([run], unless={POOL_MAY_DECIDE}),
        Row([replace(run, asks_pooled_game=False), Pooled(2 * run.node_limit, number)], when={POOL_MAY_DECIDE}),
    ]


def _short_run(variant: Variant, number: int) -> DepthFirst:
    # Runs can stay short where each keeps the losses that the others found. With built piles, each starts afresh.
    growth = 1.05 if variant.game.has_cells else 2
    # The pooled game proves most losses, but a run that waits for its answers is slow to find a win.
    period = 4 if variant.rules.refills_tableau else 2
    asks_pooled_game = (number + 1) % period == 0
    return DepthFirst(int(_FIRST_RUN * growth**number), number, _LIKELY, asks_pooled_game)


def rows_of(method: str, variant: Variant) -> Iterator[Row]:
    """Return the method's endless schedule. `exact` has that of `auto`."""
    if method == "dfs":
        return chain.from_iterable(_dfs_round(variant, number) for number in count())
    restarts = count(1)
    rounds = (_auto_round(number, restarts) for number in count())
    return chain(_auto_opening(_pooled_runs()), chain.from_iterable(rounds))


def first_facts(start: Start, pruning: Pruning) -> set[Fact]:
    variant, encoded = start.variant, start.encoded
    facts = {BEAMS_MAY_WIN}
    cards_left = variant.game.cards - sum(encoded.foundations.tolist())
    if cards_left <= _ENDING_CARDS or len(encoded.stock) == 0:
        facts.add(ENDING)
    if variant.rules.refills_tableau:
        facts.add(REFILLS)
    if pruning.pooled_game and variant.game.is_two_way_cell_game:
        facts.add(POOL_MAY_DECIDE)
    return facts


def first_pass(method: str, start: Start, pruning: Pruning) -> Pass:
    facts = first_facts(start, pruning)
    return next(search for row in rows_of(method, start.variant) if row.applies(facts) for search in row.passes)


def kinds_of_pass(method: str, variant: Variant) -> list[Pass]:
    """Return one pass of each kind that the method's schedule can reach."""
    passes: list[Pass] = [DepthFirst()]
    if method != "dfs":
        passes.append(Beam(width=1, expansions=1))
    if variant.game.is_two_way_cell_game:
        passes.append(Pooled())
    return passes
