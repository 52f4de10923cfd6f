"""This module asks the engine about each game of a command, on several threads if need be, and keeps their order."""

import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from kingsley.analysis.threads import in_order
from kingsley.cli.progress import Progress
from kingsley.formats.lines import Fault
from kingsley.formats.reading import Entry
from kingsley.game.language import translatable
from kingsley.game.position import Position
from kingsley.solving.budget import Budget

if TYPE_CHECKING:
    from kingsley.solving.engine import Engine

Result = TypeVar("Result")


class Answer(NamedTuple, Generic[Result]):
    entry: Entry
    result: Result


def answers_to(
    records: Iterator[Entry | Fault], ask: Callable[["Engine", Position], Result], budget: Budget, jobs: int
) -> Iterator[Answer[Result] | Fault]:
    """A fault keeps its place among the answers."""
    progress = Progress()

    def answer(record: Entry | Fault, stop: threading.Event | None = None) -> Answer[Result] | Fault:
        if isinstance(record, Fault):
            return record
        from kingsley.solving.engine import borrowed_engine  # Late, so that bad input does not wait for Numba.

        with borrowed_engine(record.position.variant, budget, stop, progress if jobs == 1 else None) as engine:
            return Answer(record, ask(engine, record.position))

    def show_progress() -> None:
        progress(translatable("Solving"))

    answers = map(answer, records) if jobs == 1 else in_order(answer, records, jobs, show_progress)
    while True:
        with progress:
            found = next(answers, None)
        if found is None:
            return
        yield found
