"""These tables say which passes each method runs, and in which order. `run_schedule` in provers.py goes down them.

A row runs only while all of its `when` facts hold, and none of its `unless` facts. No row depends on the budget, which
only cuts the schedule short. So a larger budget never loses a verdict. benchmarks/passes.py measures what each decides.
"""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from enum import StrEnum, auto
from itertools import chain, count
from typing import NamedTuple

from kingsley.game.variant import Variant
from kingsley.solving.bridge.encoding import Start
from kingsley.solving.proving.passes import Beam, DepthFirst, Pass, Pooled, Pruning

_LIKELY, _VERY_LIKELY = 1600, 2400  # These scores stand for 96% and 99% to win.
_ENDING_CARDS = 24
_FIRST_RUN = 2500  # Nodes.
_WIDEST_ROUND = 7  # Beyond this, more restarts do more than more width.
_LONGEST_ROUND = 20


class Fact(StrEnum):
    ENDING = auto()  # The stock is gone, or few cards are left.
    REFILLS = auto()  # The stock refills the tableau.
    FINAL_PLAYS = auto()  # A card that is on a foundation stays there.
    # Passes can put an end to these two.
    BEAMS_MAY_WIN = auto()  # No beam has seen all that promising moves reach.
    POOL_MAY_DECIDE = auto()  # The pooled game has not been won on a line without real cells.


ENDING, REFILLS, FINAL_PLAYS, BEAMS_MAY_WIN, POOL_MAY_DECIDE = Fact


class Row(NamedTuple):
    passes: Iterable[Pass]
    when: Set[Fact] = frozenset()
    unless: Set[Fact] = frozenset()

    def applies(self, facts: Set[Fact]) -> bool:
        return self.when <= facts and facts.isdisjoint(self.unless)


_AUTO_OPENING = [
    Row([DepthFirst(100_000)], when={ENDING}),
    Row([Pooled(2000)], when={POOL_MAY_DECIDE}, unless={REFILLS}),
    Row([Beam(width=1, expansions=24, safe_score=_LIKELY)], when={BEAMS_MAY_WIN}),
    Row([Beam(width=4, expansions=50, safe_score=_VERY_LIKELY)], when={BEAMS_MAY_WIN}),
]


def _auto_round(variant: Variant, number: int, restarts: Iterator[int]) -> list[Row]:
    """After its opening, `auto` goes round and round. Each time, every row gets four or five times the nodes."""
    scale = min(number, _LONGEST_ROUND)
    width = 8 << min(number, _WIDEST_ROUND)

    def beams(how_many: int) -> Iterator[Pass]:
        return (Beam(width, 12 * width, restart=next(restarts)) for _ in range(how_many))

    return [
        Row([Pooled(8000 * 5**scale)], when={POOL_MAY_DECIDE}, unless={REFILLS}),
        Row([Pooled(3000 * 5**scale)], when={POOL_MAY_DECIDE, REFILLS}),
        Row([DepthFirst(8000 * 4**scale)], unless={POOL_MAY_DECIDE, REFILLS, FINAL_PLAYS}),
        # Where no play can be undone, one long run would stay stuck with its first choices of foundation.
        Row(_short_runs(variant, 8000 * 4**scale), when={FINAL_PLAYS}, unless={POOL_MAY_DECIDE, REFILLS}),
        Row(beams(2 * 2**scale), when={BEAMS_MAY_WIN}),
        Row(beams(2**scale), when={BEAMS_MAY_WIN}, unless={POOL_MAY_DECIDE}),
        Row([DepthFirst(6000 * 4**scale)], when={REFILLS}, unless={POOL_MAY_DECIDE}),
    ]


def _dfs_round(variant: Variant, number: int) -> list[Row]:
    """`dfs` restarts its search in each round. The pooled search is depth-first too, and shares the table."""
    run = _short_run(variant, number)
    return [
        Row([run], unless={POOL_MAY_DECIDE}),
        Row([replace(run, asks_pooled_game=False), Pooled(2 * run.node_limit)], when={POOL_MAY_DECIDE}),
    ]


def _short_run(variant: Variant, number: int) -> DepthFirst:
    # Runs can stay short where each keeps the losses that the others found. With built piles, each starts afresh.
    growth = 1.05 if variant.game.has_cells else 2
    # The pooled game proves most losses, but a run that waits for its answers is slow to find a win.
    period = 4 if variant.rules.refills_tableau else 2
    asks_pooled_game = (number + 1) % period == 0
    return DepthFirst(int(_FIRST_RUN * growth**number), number, _LIKELY, asks_pooled_game)


def _short_runs(variant: Variant, nodes: int) -> Iterator[Pass]:
    """Yield restarts of the depth-first search until they have been given this many nodes."""
    for number in count():
        run = _short_run(variant, number)
        yield run
        nodes -= run.node_limit
        if nodes <= 0:
            return


def rows_of(method: str, variant: Variant) -> Iterator[Row]:
    """Return the method's endless schedule. `exact` has that of `auto`."""
    if method == "dfs":
        return chain.from_iterable(_dfs_round(variant, number) for number in count())
    restarts = count(1)
    rounds = (_auto_round(variant, number, restarts) for number in count())
    return chain(_AUTO_OPENING, chain.from_iterable(rounds))


def first_facts(start: Start, pruning: Pruning) -> set[Fact]:
    variant, encoded = start.variant, start.encoded
    facts = {BEAMS_MAY_WIN}
    cards_left = variant.game.cards - sum(encoded.foundations.tolist())
    if cards_left <= _ENDING_CARDS or len(encoded.stock) == 0:
        facts.add(ENDING)
    if variant.rules.refills_tableau:
        facts.add(REFILLS)
    if variant.has_final_plays:
        facts.add(FINAL_PLAYS)
    if pruning.pooled_game and variant.game.is_two_way_cell_game:
        facts.add(POOL_MAY_DECIDE)
    return facts


def kinds_of_pass(method: str, variant: Variant) -> list[Pass]:
    """Return one pass of each kind that the method's schedule can reach."""
    passes: list[Pass] = [DepthFirst()]
    if method != "dfs":
        passes.append(Beam(width=1, expansions=1))
    if variant.game.is_two_way_cell_game:
        passes.append(Pooled())
    return passes
