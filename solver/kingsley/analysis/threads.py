"""This module has threads that take one task at a time, so that none waits behind a slow one."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from queue import Empty, Queue, SimpleQueue
from typing import Generic, TypeVar

from kingsley.solving.background import POLL_SECONDS, in_background, result_of
from kingsley.solving.budget import Stopped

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
        self._ready = threading.Event()
        self._idle = threading.Event()
        self._stop = threading.Event()
        self._new_worker = new_worker
        self._running: list[Future[None]] = []

    def start(self) -> None:
        for _ in range(self.jobs):
            self._running.append(in_background(self._work))
        while not self._ready.wait(POLL_SECONDS):
            pass

    def submit(self, tasks: Iterable[Task]) -> None:
        for task in tasks:
            self._unfinished += 1
            self._tasks.put(task)

    def collect(self, timeout: float) -> list[Result]:
        self._idle.clear()
        if len(self._results) < self._unfinished:
            self._idle.wait(timeout)
        if self._failure and not self._results:
            raise self._failure
        results = [self._results.popleft() for _ in range(len(self._results))]
        self._unfinished -= len(results)
        return results

    def close(self) -> None:
        self._stop.set()
        for _ in self._running:
            self._tasks.put(None)
        if self._ready.is_set():  # Otherwise they are compiling, and waiting is of no use.
            wait(self._running, _STOP_SECONDS)

    def _work(self) -> None:
        try:
            work = self._new_worker(self._stop)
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
    """Yield each result as soon as those before it are given. An error among the tasks is raised in its place too.

    A thread of its own takes the tasks, since the next may come from a pipe whose writer waits for an answer.
    """
    slots: Queue[Future[Result] | None] = Queue(maxsize=_LEAD_PER_JOB * jobs)  # None comes after the last task.

    def new_worker(stop: threading.Event) -> Callable[[tuple[Task, Future[Result]]], None]:
        def fill_slot(task_and_slot: tuple[Task, Future[Result]]) -> None:
            task, slot = task_and_slot
            try:
                slot.set_result(work(task, stop))
            except BaseException as error:
                slot.set_exception(error)

        return fill_slot

    def take_tasks() -> None:
        try:
            for task in tasks:
                slots.put(slot := Future[Result]())
                threads.submit([(task, slot)])
        except BaseException as error:
            slots.put(slot := Future[Result]())
            slot.set_exception(error)
        slots.put(None)

    with closing(threads := Threads(new_worker, jobs)):
        threads.start()
        in_background(take_tasks)
        while slot := _next_in(slots):
            result = result_of(slot, while_waiting)
            threads.collect(timeout=0)  # The results are in the slots, and this list would only grow.
            yield result


def _next_in(queue: Queue[Result]) -> Result:
    while True:
        with suppress(Empty):
            return queue.get(timeout=POLL_SECONDS)
