"""The SAT model takes turns with the search, since each is quick on some deals that stall the other.

Turns are counted in nodes and conflicts, never in seconds. So a deal ends in the same way on every machine.
"""

import math
from collections.abc import Callable
from contextlib import closing

from kingsley.game.language import translatable
from kingsley.game.position import Position
from kingsley.sat.process import Failure, ModelProcess, Refutation
from kingsley.solving.background import in_background, is_done_soon
from kingsley.solving.budget import Clock
from kingsley.solving.proving.proofs import Answer, Proof, Undecided, Win, proof_from

_NODES_PER_CONFLICT = 600  # These take about the same time.
_HEAD_START = 4_000_000  # In nodes. The model takes about as long to start, and to decide an easy deal.
_ACTIVITY = translatable("Solving the SAT model")
_LIMITS = {Failure.OUT_OF_MEMORY: "sat memory", Failure.KILLED: "sat killed"}


class ModelTurns:
    """It asks the model about one position. Its process starts with the first turn, and ends when it is closed."""

    def __init__(self, position: Callable[[], Position], clock: Clock, max_conflicts: float = math.inf) -> None:
        self._position = position
        self._clock = clock
        self._max_conflicts = max_conflicts
        self._process: ModelProcess | None = None
        self._nodes_owed = -_HEAD_START
        self._ending: Undecided | None = None

    def take_turn(self, nodes: int) -> Win | Proof | None:
        """Give the model as much time as the search has had for this many more nodes."""
        self._nodes_owed += nodes
        while self._nodes_owed > 0 and not self._ending:
            if answer := self._run_slice():
                return answer
        return None

    def finish(self) -> Answer:
        """Let the model go on until it decides, or reaches a limit."""
        while not self._ending:
            if answer := self._run_slice():
                return answer
        return self._ending

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _run_slice(self) -> Win | Proof | None:
        process = self._process = self._process or ModelProcess(self._position())
        conflicts_before = process.conflicts
        running = in_background(process.run_slice)
        while not is_done_soon(running):
            if self._clock.has_run_out(_ACTIVITY):
                self._ending = Undecided("time")
                return None

        reply = running.result()
        if isinstance(reply, Refutation):
            return proof_from(reply)
        if isinstance(reply, list):
            return Win(self._position(), reply)
        self._nodes_owed -= (process.conflicts - conflicts_before) * _NODES_PER_CONFLICT
        if reply is not None:
            self._ending = Undecided(_LIMITS[reply])
        elif self._clock.has_run_out(_ACTIVITY):
            self._ending = Undecided("time")
        elif process.conflicts >= self._max_conflicts:
            self._ending = Undecided("conflicts")
        return None


def ask_sat(position: Position, clock: Clock) -> Answer:
    """Ask the model alone."""
    with closing(ModelTurns(lambda: position, clock)) as model:
        return model.finish()
