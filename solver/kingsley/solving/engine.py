"""The engine: one lasting object for a variant, which commands, batches, coaching and the server all ask."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.engine.routing.router import SHORTEST
from kingsley.game.dealing import seeded_position
from kingsley.game.errors import require_flag
from kingsley.game.language import tr, translatable
from kingsley.game.moves import Move, names_of
from kingsley.game.position import Position
from kingsley.game.validation import check_all_seen, check_position
from kingsley.game.variant import Variant
from kingsley.sat.model import is_available
from kingsley.sat.process import Refutation
from kingsley.solving.bridge.commitments import lines_to_commitments
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import Start, start_at
from kingsley.solving.bridge.routing import as_routed, moves_meant
from kingsley.solving.budget import DEFAULT_MAX_NODES, DEFAULT_MEMORY, MIN_MEMORY, Budget, Clock, Report
from kingsley.solving.furthest import furthest_line
from kingsley.solving.playing import strategies
from kingsley.solving.proving.passes import FullSweep
from kingsley.solving.proving.proofs import Answer, Proof, Undecided, Win
from kingsley.solving.proving.provers import Finding, ask_freer_game, ask_sat, run_method, settle
from kingsley.solving.proving.searcher import Searcher
from kingsley.solving.results import Furthest, Solution
from kingsley.solving.shortening import Tidier, fewest_moves_from, shortened_quickly, shortened_thoroughly
from kingsley.solving.thrifty import ThriftyBeams

_TRY_EXACT = translatable("The next step is --method exact.")
_TRY_EXACT_FOR_LONGER = translatable("The next step is --method exact, with more time.")
_MAX_SPARES, _LIGHT_NODES = 4, 100_000
_NODES_PER_THRIFTY_NODE = 5  # So that the default budget takes about a second.
_spares: deque["Engine"] = deque(maxlen=_MAX_SPARES)

Part = TypeVar("Part")


class Decision(NamedTuple):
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
        moves = None if self.moves is None else names_of(self.moves)
        prover = self.answer.prover if isinstance(self.answer, Proof) else None
        facts = self.nodes, self.seconds, self.answer.reason, prover
        return Solution(self.position, self.verdict, moves, *facts, at_least=self.at_least, furthest=self.furthest)


def solve(
    position: Position,
    *,
    method: str = "auto",
    max_nodes: int = DEFAULT_MAX_NODES,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    shortest: bool = False,
    furthest: bool = False,
) -> Solution:
    """Whether a position can be won by a player who sees every card, and how.

    `method` is "auto" or "dfs" for the engine's search, "sat" for the SAT model, or "exact" for "auto" and then "sat".
    The search stops at `max_nodes` nodes, and its arrays take at most `memory` megabytes. Every method stops after
    `time_limit` seconds. Up to a fifth as many nodes then goes on making a win shorter, with `shortest`, or on the best
    line in a game that is not won, with `furthest`. Raises InputError for an impossible position or option.
    """
    check_position(position)
    require_flag("shortest", shortest)
    require_flag("furthest", furthest)
    with borrowed_engine(position.variant, Budget(method, max_nodes, time_limit, memory)) as engine:
        return engine.solve(position, shortest, furthest).to_solution()


@contextmanager
def borrowed_engine(
    variant: Variant, budget: Budget, stop: threading.Event | None = None, report: Report | None = None
) -> Iterator["Engine"]:
    """Fresh memory costs an easy deal more time than its search, so a few engines are kept for any thread to use."""
    budget.require_method_for(variant)
    engine = _spare_for(variant, budget.memory) or Engine(variant, budget)
    engine.budget, engine.clock.stop, engine.clock.report = budget, stop, report
    try:
        yield engine
    finally:  # Every search begins by forgetting the last, so one that was cut short leaves nothing behind.
        engine.rest()
        _spares.append(engine)


def _spare_for(variant: Variant, memory: int) -> "Engine | None":
    for spare in list(_spares)[::-1]:
        if (spare.variant, spare.budget.memory) == (variant, memory):
            with suppress(ValueError):  # Another thread has just taken it.
                _spares.remove(spare)
                return spare
    return None


class Engine:
    """For one thread at a time, and for positions that are known to be sound. Each part is made, and its kernels
    compiled, when it is first needed. A search raises Stopped soon after the clock's `stop` is set.
    """

    def __init__(self, variant: Variant, budget: Budget, stop: threading.Event | None = None) -> None:
        self.variant, self.budget, self.clock = variant, budget, Clock(stop)
        self._parts: dict[type, Any] = {}

    def _part(self, kind: type[Part], *arguments: object) -> Part:
        """Not by `cached_property`, whose lock in Python 3.11 a child would inherit if forked during a compile."""
        if kind not in self._parts:
            self._parts[kind] = cast(Callable[..., Part], kind)(self.variant, *arguments)
        return self._parts[kind]

    @property
    def searcher(self) -> Searcher:
        if Searcher not in self._parts:
            prepare((Searcher, self.variant.game), lambda: _exercise(Searcher(self.variant, MIN_MEMORY, Clock())))
        return self._part(Searcher, self.budget.memory, self.clock)

    @property
    def expert(self) -> strategies.Expert:
        return self._part(strategies.Expert)

    @property
    def greedy(self) -> strategies.Greedy:
        return self._part(strategies.Greedy)

    def prepare_hints(self) -> None:
        """Compile the expert before it is asked."""
        self._part(strategies.Expert)

    def rest(self) -> None:
        """Give back the memory of a large search. Pages that have been touched would stay taken."""
        if Searcher in self._parts and self._parts[Searcher].most_nodes > _LIGHT_NODES:
            del self._parts[Searcher]
            self._parts.pop(ThriftyBeams, None)

    def check_in(self, activity: str) -> None:
        """For long work between searches: reports it, and raises Stopped if it is no longer wanted."""
        self.clock.has_run_out(activity)

    def decide(self, position: Position, budget: Budget | None = None) -> Decision:
        """A `budget` takes the place of the engine's own, except for its memory."""
        budget = budget or self.budget
        return self.finish(position, budget, self.search(start_at(position), budget))

    def solve(self, position: Position, shortest: bool = False, furthest: bool = False) -> Decision:
        """`decide`, with a line for people to follow: a shortened win, or with `furthest` the best short of one."""
        check_all_seen(position)
        start, needs_beams = start_at(position), self.budget.uses_engine or shortest or furthest
        # Compiling comes before the clock starts.
        tidier, expert = self._part(Tidier), self.expert if furthest else None
        beams = self._part(ThriftyBeams, self.searcher, self.clock) if needs_beams else None
        allowed = self.budget.max_nodes // _NODES_PER_THRIFTY_NODE
        if (routed := self.routed(start, found := self.search(start, self.budget))) is not None:
            nodes = self.searcher.nodes
        else:
            decision = self.finish(position, self.budget, found)
            if decision.moves is None and beams and expert:
                decision = self._with_furthest(decision, *furthest_line(beams, expert, position, allowed))
            if decision.moves is None:
                return decision
            routed, nodes = as_routed(position, decision.moves), decision.nodes
        routed = tidier.tidy(start.deal, shortened_quickly(beams, start.deal, routed) if beams else routed)
        fewest = fewest_moves_from(position)
        if beams and shortest:
            routed = tidier.tidy(start.deal, shortened_thoroughly(beams, start.deal, routed, fewest, allowed))
        win = Win(position, lambda table: moves_meant(table, routed))
        return Decision(position, win, nodes, self.clock.seconds, fewest if shortest else None)

    def _with_furthest(self, decision: Decision, line: Sequence[Move], cards_left: int) -> Decision:
        """Where the search gave up, the best line can turn out to be a win."""
        if cards_left:
            return decision._replace(furthest=Furthest(names_of(line), cards_left), seconds=self.clock.seconds)
        if isinstance(decision.answer, Proof):  # A fault in a prover, which must not pass for a verdict.
            raise AssertionError(f"a line wins {decision.position}, which has a proof")
        return decision._replace(answer=Win(decision.position, line))

    def search(self, start: Start, budget: Budget) -> Finding | None:
        """The first half of `decide`, which starts the clock. None if the method has no search."""
        searcher = self.searcher if budget.uses_engine else None
        self.clock.start(budget.time_limit)
        if searcher is None:
            return None
        searcher.nodes = 0
        return run_method(searcher, start, budget)

    def routed(self, start: Start, found: Finding | None) -> Array | None:
        """A winning line with its transfers, if one was found and real piles allow it."""
        return self.searcher.routes.routed(start.deal.foundations, found) if isinstance(found, np.ndarray) else None

    def finish(self, position: Position, budget: Budget, found: Finding | None) -> Decision:
        """The second half: real piles for a line, or the other provers."""
        if found is None:
            return Decision(position, ask_sat(position, self.clock), 0, self.clock.seconds)
        answer = settle(self.searcher, position, budget, found)
        if isinstance(answer, Undecided) and budget.method == "exact" and answer.limit != "time":
            proof = ask_freer_game(self.searcher, position, budget)
            answer = proof or (ask_sat(position, self.clock) if is_available(self.variant) else answer)
        elif isinstance(answer, Undecided) and budget.method != "exact" and is_available(self.variant):
            advice = _TRY_EXACT_FOR_LONGER if answer.limit == "time" else _TRY_EXACT
            answer = replace(answer, advice=tr(advice))
        return Decision(position, answer, self.searcher.nodes, self.clock.seconds)

    def shortest_way(self, position: Position, line: Sequence[int] | Array) -> list[Move] | None:
        """The real moves, with the fewest transfers, for a line of search moves."""
        return self.searcher.routes.real_moves(position, np.array(line, np.int64), SHORTEST)

    def ways_to_commitments(self, position: Position, win: Sequence[Move]) -> Iterator[list[Move]]:
        lines = lines_to_commitments(self.searcher.board, self.searcher.lent_space(), position, win)
        return filter(None, (self.shortest_way(position, line) for line in lines))


def _exercise(searcher: Searcher) -> None:
    """Call each kernel once."""
    position = seeded_position(searcher.variant, 1)
    searcher.run_pass(FullSweep(), start_at(position), max_nodes=1)
    searcher.routes.real_moves(position, np.zeros(0, np.int64))
