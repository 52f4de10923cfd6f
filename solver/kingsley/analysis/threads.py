"""Threads that take one task at a time, so that none waits behind a slow one."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from contextvars import copy_context
from queue import Empty, Queue, SimpleQueue
from typing import Generic, TypeVar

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
    """Each result as soon as those before it are given. An error among the tasks is raised in its place too.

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
        threading.Thread(target=copy_context().run, args=[take_tasks], daemon=True).start()
        while slot := _next_in(slots):
            while not wait([slot], _POLL_SECONDS).done:
                while_waiting()
            threads.collect(patience=0)  # The results are in the slots, and this list would only grow.
            yield slot.result()


def _next_in(queue: Queue[Result]) -> Result:
    while True:
        with suppress(Empty):
            return queue.get(timeout=_POLL_SECONDS)
