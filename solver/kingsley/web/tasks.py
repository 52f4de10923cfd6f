"""A task is a question that the solver is working on. The page asks for its news, so that no request waits for long."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, NamedTuple, Protocol

from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.game.words import with_colon
from kingsley.solving.budget import Stopped

Reply = dict[str, Any]

_MOST_CHORES = 16
_THINKING = translatable("Thinking")
_DROPPED = translatable("that question was cancelled, or another page has asked one since")


class Job(NamedTuple):
    """It is plain data, since the solver of a browser runs in another worker."""

    question: str  # One of those in questions.py.
    variant: tuple[str, str]  # The names of the game and the rules.
    arguments: tuple[Any, ...]


class Solver(Protocol):
    """It answers jobs somewhere else, while requests go on being served."""

    wait_seconds: float  # A request waits this long for an answer.

    def start(self, task: "Task") -> Future[Reply]:
        """Answer the task's job, and give the answer to its `on_answer`. It may end with Stopped."""

    def is_preparing(self) -> bool: ...


class Task:
    def __init__(
        self,
        solver: Solver,
        job: Job,
        activity: str = _THINKING,
        on_answer: Callable[[Reply], object] = lambda reply: None,
    ) -> None:
        self.name = secrets.token_hex(8)
        self.job = job
        self.on_answer = on_answer
        self.stop = threading.Event()
        self._solver = solver
        self._activity = activity
        self._started = time.monotonic()
        self._result = solver.start(self)

    def news(self) -> dict[str, Any]:
        """Return the answer if it comes soon, or else the progress. Raises what the work raised."""
        if wait([self._result], self._solver.wait_seconds).done:
            try:
                return {"answer": self._result.result()}
            except Stopped:
                raise InputError(tr(_DROPPED)) from None
        preparing = tr("Getting ready. The first time, that can take a minute")
        activity = preparing if self._solver.is_preparing() else tr(self._activity)
        seconds = int(time.monotonic() - self._started)
        return {"task": self.name, "progress": with_colon(activity, f"{seconds} s")}


class Tasks:
    """It answers one question at a time, so that a closed page leaves at most one search behind.

    A review has a lane of its own, since she tries moves while it goes on. Chores are brief, and are never dropped.
    """

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._latest: dict[str, Task] = {}
        self._chores: deque[Task] = deque(maxlen=_MOST_CHORES)
        self._lock = threading.Lock()

    def start(self, job: Job, lane: str = "question", **details: Any) -> Task:
        """The details are those of a Task."""
        with self._lock:
            if lane in self._latest:
                self._latest[lane].stop.set()
            self._latest[lane] = Task(self._solver, job, **details)
            return self._latest[lane]

    def start_chore(self, job: Job) -> Task:
        self._chores.append(task := Task(self._solver, job))
        return task

    def stop(self) -> None:
        for task in list(self._latest.values()):
            task.stop.set()

    def named(self, name: str) -> Task:
        for task in (*self._latest.values(), *self._chores):
            if task.name == name:
                return task
        raise InputError(tr(_DROPPED))
