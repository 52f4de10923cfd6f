"""Solves several positions at once, and gives the solutions in their order."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.pool import AsyncResult, ThreadPool
from typing import TypeVar

from kingsley.game.errors import InputError
from kingsley.game.position import Position
from kingsley.solving.budget import Budget
from kingsley.solving.results import Solution

_LEAD_PER_JOB = 1000  # How far the others may run ahead of a slow position. This bounds the memory.
_POLL_SECONDS = 0.1

Label = TypeVar("Label")


def solve_in_order(
    tasks: Iterable[tuple[Position, Label]], budget: Budget, jobs: int, while_waiting: Callable[[], None]
) -> Iterator[tuple[Solution, Label]]:
    """An InputError among the tasks is raised after the solutions of those before it."""
    stop, own = threading.Event(), threading.local()
    waiting: deque[AsyncResult[tuple[Solution, Label]]] = deque()

    def solve(position: Position, label: Label) -> tuple[Solution, Label]:
        from kingsley.solving.solver import Solver  # Loads Numba.

        if not hasattr(own, "solver"):
            own.solver = Solver(budget, stop)
        return own.solver.solve(position), label

    def finished(may_wait: int) -> Iterator[tuple[Solution, Label]]:
        while waiting and (waiting[0].ready() or len(waiting) > may_wait):
            waiting[0].wait(_POLL_SECONDS)
            if waiting[0].ready():
                yield waiting[0].get()
                waiting.popleft()
            else:
                while_waiting()

    # Unlike an executor's, a pool's threads are daemons, and a thread that is compiling cannot be stopped.
    with ThreadPool(jobs) as pool:
        try:
            for task in tasks:
                waiting.append(pool.apply_async(solve, task))
                yield from finished(may_wait=_LEAD_PER_JOB * jobs)
            yield from finished(may_wait=0)
        except InputError:
            yield from finished(may_wait=0)
            raise
        finally:
            stop.set()
