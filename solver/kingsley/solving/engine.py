"""An Engine answers questions about one variant. Commands, batches, coaching and the server all ask one.

From a position to a verdict, it takes these steps:

1. `search` asks the provers that the method allows, until one finds a line or a proof, or the budget ends.
2. `conclude` finds real piles for a line, and replays it.
3. `solve` also shortens a win, for people to follow.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from kingsley.game.errors import require_flag
from kingsley.game.language import tr, translatable
from kingsley.game.moves import Move, names_of
from kingsley.game.position import Position
from kingsley.game.validation import check_all_seen, check_position
from kingsley.game.variant import Variant
from kingsley.kernels.core.jit import Array
from kingsley.kernels.routing.router import SHORTEST
from kingsley.sat.model import is_available
from kingsley.sat.process import Refutation
from kingsley.solving.bridge.encoding import Start, start_at
from kingsley.solving.bridge.irreversible import lines_to_irreversible_moves
from kingsley.solving.bridge.routing import as_routed, moves_meant
from kingsley.solving.budget import DEFAULT_MEMORY, Budget, Clock, Report, deciding_budget
from kingsley.solving.furthest import furthest_line
from kingsley.solving.playing import strategies
from kingsley.solving.proving.model_turns import ModelTurns, ask_sat
from kingsley.solving.proving.proofs import Answer, Proof, Undecided, Win
from kingsley.solving.proving.provers import Finding, answer_on_real_piles, prove_without_restrictions, run_schedule
from kingsley.solving.proving.searcher import Searcher
from kingsley.solving.results import Furthest, Solution
from kingsley.solving.shortening import DetourCutter, fewest_moves_from, shorten_quickly, shorten_thoroughly
from kingsley.solving.shortest_beams import ShortestBeams

_TRY_EXACT = translatable("The next step is --method exact.")
_TRY_EXACT_FOR_LONGER = translatable("The next step is --method exact, with more time.")
_MAX_SPARES = 4
_MAX_NODES_KEPT = 100_000  # A spare engine gives back the memory of any larger search.
_SHARE_FOR_LINES = 5  # Shorter and further lines get one node in this many, which by default takes about a second.
_spares: deque["Engine"] = deque(maxlen=_MAX_SPARES)

Part = TypeVar("Part")


class Decision(NamedTuple):
    """This is the engine's answer for a position. Users get it as a Solution."""

    position: Position
    answer: Answer
    nodes: int
    seconds: float
    at_least: int | None = None
    furthest: Furthest | None = None

    @property
    def verdict(self) -> str:
        return self.answer.verdict

    @property
    def moves(self) -> Sequence[Move] | None:
        return self.answer.moves if isinstance(self.answer, Win) else None

    @property
    def refutation(self) -> Refutation | None:
        return self.answer.refutation if isinstance(self.answer, Proof) else None

    def to_solution(self) -> Solution:
        return Solution(
            position=self.position,
            verdict=self.verdict,
            moves=None if self.moves is None else names_of(self.moves),
            nodes=self.nodes,
            seconds=self.seconds,
            reason=self.answer.reason,
            proof=self.answer.prover if isinstance(self.answer, Proof) else None,
            at_least=self.at_least,
            furthest=self.furthest,
        )


def solve(
    position: Position,
    *,
    method: str | None = None,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    shortest: bool = False,
    furthest: bool = False,
) -> Solution:
    """Say whether a position can be won by a player who sees every card, and how.

    Without a `method` or `max_nodes`, this goes on until the position is decided, or a generous cap is reached.
    `method` is "auto" or "dfs" for the search, "sat" for the SAT model, or "exact" for "auto" and "sat" in turns. The
    search stops at `max_nodes` nodes, and its arrays take at most `memory` megabytes. Every method stops after
    `time_limit` seconds. With `shortest`, up to a fifth as many nodes then go on making a win shorter. With `furthest`,
    they go on the best line of a game that is not won. Raises InputError for an impossible position or option.
    """
    check_position(position)
    require_flag("shortest", shortest)
    require_flag("furthest", furthest)
    with borrowed_engine(position.variant, deciding_budget(method, max_nodes, time_limit, memory)) as engine:
        return engine.solve(position, shortest, furthest).to_solution()


@contextmanager
def borrowed_engine(
    variant: Variant, budget: Budget, stop: threading.Event | None = None, report: Report | None = None
) -> Iterator["Engine"]:
    """Lend an engine. Fresh memory costs an easy deal more than its search, so a few are kept for any thread to use."""
    budget.require_method_for(variant)
    engine = _take_spare(variant, budget.memory) or _new_engine(variant, budget)
    engine.budget = budget
    engine.clock.stop = stop
    engine.clock.report = report
    try:
        yield engine
    finally:  # Every search begins by forgetting the last, so one that was cut short leaves nothing behind.
        engine.release_memory()
        _spares.append(engine)


def _take_spare(variant: Variant, memory: int) -> "Engine | None":
    for spare in reversed(list(_spares)):
        if spare.variant == variant and spare.budget.memory == memory:
            with suppress(ValueError):  # Another thread may just have taken it.
                _spares.remove(spare)
                return spare
    return None


def _new_engine(variant: Variant, budget: Budget) -> "Engine":
    if len(_spares) == _spares.maxlen:  # The new engine will push the oldest out, and may as well have its memory.
        with suppress(IndexError):  # Other threads may just have taken them all.
            _spares.popleft()
    return Engine(variant, budget)


class Engine:
    """It serves one thread at a time, and takes only positions that have been checked.

    Each part is made, and its kernels are compiled, when it is first needed. A search raises Stopped soon after the
    clock's stop event is set.
    """

    def __init__(self, variant: Variant, budget: Budget, stop: threading.Event | None = None) -> None:
        self.variant = variant
        self.budget = budget
        self.clock = Clock(stop)
        self._parts: dict[type, Any] = {}

    def _part(self, kind: type[Part], *arguments: object) -> Part:
        """Make a part on its first use. `cached_property` has a lock in Python 3.11, which a fork could inherit."""
        if kind not in self._parts:
            self._parts[kind] = cast(Callable[..., Part], kind)(self.variant, *arguments)
        return self._parts[kind]

    @property
    def searcher(self) -> Searcher:
        return self._part(Searcher, self.budget.memory, self.clock)

    @property
    def expert(self) -> strategies.Expert:
        return self._part(strategies.Expert)

    @property
    def master(self) -> strategies.Master:
        return self._part(strategies.Master)

    @property
    def greedy(self) -> strategies.Greedy:
        return self._part(strategies.Greedy)

    def prepare_hints(self) -> None:
        """Compile the master before it is asked."""
        self._part(strategies.Master)

    def release_memory(self) -> None:
        """Drop the arrays after a large search, since the pages that it has touched would stay taken."""
        searcher = self._parts.get(Searcher)
        if searcher and searcher.largest_search > _MAX_NODES_KEPT:
            del self._parts[Searcher]
            self._parts.pop(ShortestBeams, None)

    def check_in(self, activity: str) -> None:
        """Report long work between searches, and raise Stopped if it is no longer wanted."""
        self.clock.has_run_out(activity)

    def decide(self, position: Position, budget: Budget | None = None) -> Decision:
        """Find the verdict. A `budget` takes the place of the engine's own, except for its memory."""
        budget = budget or self.budget
        return self.conclude(position, budget, self.search(start_at(position), budget))

    def search(self, start: Start, budget: Budget) -> Finding:
        """Start the clock, and ask the method's provers."""
        if not budget.uses_search:
            self.clock.start(budget.time_limit)
            return ask_sat(start.position(), self.clock)
        searcher = self.searcher
        searcher.nodes = 0
        self.clock.start(budget.time_limit)
        if budget.method != "exact":
            return run_schedule(searcher, start, budget)

        with closing(ModelTurns(start.position, self.clock, budget.conflict_cap)) as turns:
            model = turns if is_available(self.variant) else None
            finding = run_schedule(searcher, start, budget, model)
            if not isinstance(finding, Undecided) or finding.limit == "time":
                return finding
            if proof := prove_without_restrictions(searcher, start.position(), budget):
                return proof
            return model.finish() if model else finding

    def routed_win(self, start: Start, finding: Finding) -> Array | None:
        """Return the routed line of a win, if the search found a line and real piles allow it."""
        if not isinstance(finding, np.ndarray):
            return None
        return self.searcher.routes.routed(start.encoded.foundations, finding)

    def conclude(self, position: Position, budget: Budget, finding: Finding) -> Decision:
        """Turn what `search` found into a verdict."""
        if not budget.uses_search:
            return Decision(position, cast(Answer, finding), 0, self.clock.seconds)
        answer = answer_on_real_piles(self.searcher, position, budget, finding)
        if isinstance(answer, Undecided):
            answer = self._with_advice(answer, budget)
        return Decision(position, answer, self.searcher.nodes, self.clock.seconds)

    def _with_advice(self, undecided: Undecided, budget: Budget) -> Undecided:
        """Point to "exact", which gives the SAT model no limit but time, unless the model has had that already."""
        has_had_its_chance = budget.method == "exact" and undecided.limit != "conflicts"
        if has_had_its_chance or not is_available(self.variant):
            return undecided
        advice = _TRY_EXACT_FOR_LONGER if undecided.limit == "time" else _TRY_EXACT
        return replace(undecided, advice=tr(advice))

    def solve(self, position: Position, shortest: bool = False, furthest: bool = False) -> Decision:
        """Find the verdict, and a line for people to follow: a short win or, with `furthest`, the best of a loss."""
        check_all_seen(position)
        start = start_at(position)
        nodes_for_lines = self.budget.max_nodes // _SHARE_FOR_LINES

        # These parts compile their kernels, which must come before the clock starts.
        cutter = self._part(DetourCutter)
        expert = self.expert if furthest else None
        needs_beams = self.budget.uses_search or shortest or furthest
        beams = self._part(ShortestBeams, self.searcher, self.clock) if needs_beams else None

        # Most wins can be routed at once, and need not be replayed until they have been shortened.
        finding = self.search(start, self.budget)
        routed = self.routed_win(start, finding)
        if routed is not None:
            nodes = self.searcher.nodes
        else:
            decision = self.conclude(position, self.budget, finding)
            if decision.moves is None and beams and expert:
                decision = self._with_furthest(decision, *furthest_line(beams, expert, position, nodes_for_lines))
            if decision.moves is None:
                return decision
            routed = as_routed(position, decision.moves)
            nodes = decision.nodes

        if beams:
            routed = shorten_quickly(beams, start.encoded, routed)
        routed = cutter.cut(start.encoded, routed)
        at_least = fewest_moves_from(position)
        if beams and shortest:
            routed = shorten_thoroughly(beams, start.encoded, routed, at_least, nodes_for_lines)
            routed = cutter.cut(start.encoded, routed)
        win = Win(position, lambda table: moves_meant(table, routed))
        return Decision(position, win, nodes, self.clock.seconds, at_least if shortest else None)

    def _with_furthest(self, decision: Decision, line: Sequence[Move], cards_left: int) -> Decision:
        """Add the furthest line to a decision. Where the search gave up, that line can turn out to be a win."""
        if cards_left:
            return decision._replace(furthest=Furthest(names_of(line), cards_left), seconds=self.clock.seconds)
        if isinstance(decision.answer, Proof):  # This shows a fault in a prover, which must not pass for a verdict.
            raise AssertionError(f"a line wins {decision.position}, which has a proof")
        return decision._replace(answer=Win(decision.position, line))

    def shortest_way(self, position: Position, line: Sequence[int] | Array) -> list[Move] | None:
        """Return the real moves, with the fewest transfers, for a search line."""
        return self.searcher.routes.real_moves(position, np.array(line, np.int64), SHORTEST)

    def ways_to_irreversible_moves(self, position: Position, win: Sequence[Move]) -> Iterator[list[Move]]:
        """Yield real moves up to each move that cannot be undone, in the order that hints prefer."""
        lines = lines_to_irreversible_moves(self.searcher.board, self.searcher.lend_memory(), position, win)
        return filter(None, (self.shortest_way(position, line) for line in lines))
