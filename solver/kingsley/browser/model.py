"""A browser has no processes, so the SAT model runs its slices in the solver's own worker."""

from collections.abc import Generator
from importlib.util import find_spec
from typing import Any

from kingsley.browser.parts import SAT_MODEL, MissingPart
from kingsley.game.moves import Move
from kingsley.game.position import Position
from kingsley.sat.process import Failure, ModelProcess, Refutation


class ModelInWorker(ModelProcess):
    # When the model gets no memory, it takes the whole worker with it. The job is then run again, with this set.
    is_out_of_memory = False

    def __init__(self, position: Position) -> None:
        self.conflicts = 0
        self._position = position
        self._replies = _replies(position)

    def run_slice(self) -> list[Move] | Refutation | Failure | None:
        return Failure.OUT_OF_MEMORY if self.is_out_of_memory else self._take_in(next(self._replies))

    def close(self) -> None:
        self._replies.close()


def _replies(position: Position) -> Generator[dict[str, Any], None, None]:
    if not find_spec("pysat"):
        raise MissingPart(SAT_MODEL)
    from kingsley.sat.prover import replies  # Late, since it needs that part.

    yield from replies(position)
