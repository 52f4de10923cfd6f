"""Threads that take one task at a time, so that none waits behind a slow one."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from contextvars import copy_context
from queue import SimpleQueue
from typing import Generic, TypeVar

from kingsley.game.errors import InputError
from kingsley.solving.budget import Stopped

_POLL_SECONDS = 0.1  # Not every system lets Ctrl-C break an endless wait.
_STOP_SECONDS = 0.3
_LEAD_PER_JOB = 1000  # How far the others may run ahead of a slow task in `in_order`. This bounds the memory.

Task = TypeVar("Task")
Result = TypeVar("Result")


class Threads(Generic[Task, Result]):
    """Each thread calls `new_worker` once, with the event that asks it to stop, and gives its tasks to the result."""

    def __init__(self, new_worker: Callable[[threading.Event], Callable[[Task], Result]], jobs: int) -> None:
        self.jobs = jobs
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        self._results: deque[Result] = deque()
        self._unfinished = 0
        self._failure: BaseException | None = None
        self._ready, self._idle, self._stop = threading.Event(), threading.Event(), threading.Event()
        # Daemons, because a thread that is compiling cannot be stopped. The context has the language.
        self._threads = [
            threading.Thread(target=copy_context().run, args=[self._work, new_worker], daemon=True) for _ in range(jobs)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()
        while not self._ready.wait(_POLL_SECONDS):
            pass

    def submit(self, tasks: Iterable[Task]) -> None:
        for task in tasks:
            self._unfinished += 1
            self._tasks.put(task)

    def collect(self, patience: float) -> list[Result]:
        self._idle.clear()
        if len(self._results) < self._unfinished:
            self._idle.wait(patience)
        if self._failure and not self._results:
            raise self._failure
        results = [self._results.popleft() for _ in range(len(self._results))]
        self._unfinished -= len(results)
        return results

    def close(self) -> None:
        self._stop.set()
        for _ in self._threads:
            self._tasks.put(None)
        if self._ready.is_set():  # Otherwise they are compiling, and waiting is of no use.
            deadline = time.monotonic() + _STOP_SECONDS
            for thread in filter(threading.Thread.is_alive, self._threads):
                thread.join(deadline - time.monotonic())

    def _work(self, new_worker: Callable[[threading.Event], Callable[[Task], Result]]) -> None:
        try:
            work = new_worker(self._stop)
            self._ready.set()
            while (task := self._tasks.get()) is not None and not self._stop.is_set():
                self._results.append(work(task))
                if len(self._results) >= self._unfinished:
                    self._idle.set()
        except Stopped:
            pass
        except BaseException as error:
            self._failure = error
            self._stop.set()
            self._ready.set()


def in_order(
    work: Callable[[Task, threading.Event], Result], tasks: Iterable[Task], jobs: int, while_waiting: Callable[[], None]
) -> Iterator[Result]:
    """An InputError among the tasks is raised after the results of those before it."""
    threads = Threads[tuple[int, Task], tuple[int, Result]](lambda stop: lambda of: (of[0], work(of[1], stop)), jobs)
    waiting, done = deque[int](), dict[int, Result]()

    def finished(may_wait: int) -> Iterator[Result]:
        while True:
            done.update(threads.collect(_POLL_SECONDS if len(waiting) > may_wait else 0))
            while waiting and waiting[0] in done:
                yield done.pop(waiting.popleft())
            if len(waiting) <= may_wait:
                return
            while_waiting()

    with closing(threads):
        threads.start()
        try:
            for number, task in enumerate(tasks):
                waiting.append(number)
                threads.submit([(number, task)])
                yield from finished(may_wait=_LEAD_PER_JOB * jobs)
        except InputError:
            yield from finished(may_wait=0)
            raise
        yield from finished(may_wait=0)
