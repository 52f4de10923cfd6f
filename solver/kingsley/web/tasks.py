"""Work for the solver, in threads of its own, so that no request waits for long."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import wait
from typing import Any

from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.game.variant import Variant
from kingsley.game.words import with_colon
from kingsley.solving.background import in_background
from kingsley.solving.bridge.compiling import is_preparing
from kingsley.solving.budget import Budget, Stopped
from kingsley.solving.engine import Engine, borrowed_engine

Work = Callable[[Engine], Any]

_WAIT_SECONDS, _MOST_CHORES = 0.25, 16
_THINKING = translatable("Thinking")
_DROPPED = translatable("that question was cancelled, or another page has asked one since")


class Task:
    def __init__(self, variant: Variant, work: Work, activity: str = _THINKING) -> None:
        self.name = secrets.token_hex(8)
        self.stop = threading.Event()
        self._activity = activity
        self._started = time.monotonic()
        self._result = in_background(lambda: self._run(variant, work))

    def _run(self, variant: Variant, work: Work) -> Any:
        try:
            with borrowed_engine(variant, Budget(), self.stop) as engine:
                return work(engine)
        except Stopped:
            raise InputError(tr(_DROPPED)) from None

    def news(self) -> dict[str, Any]:
        """Return the answer if it comes soon, or else the progress. Raises what the work raised."""
        if wait([self._result], _WAIT_SECONDS).done:
            return {"answer": self._result.result()}
        preparing = tr("Getting ready. The first time, that can take a minute")
        activity = preparing if is_preparing() else tr(self._activity)
        seconds = int(time.monotonic() - self._started)
        return {"task": self.name, "progress": with_colon(activity, f"{seconds} s")}


class Tasks:
    """It answers one question at a time, so that a closed page leaves at most one search behind.

    A review has a lane of its own, since she tries moves while it goes on. Chores are brief, and are never dropped.
    """

    def __init__(self) -> None:
        self._latest: dict[str, Task] = {}
        self._chores: deque[Task] = deque(maxlen=_MOST_CHORES)
        self._lock = threading.Lock()

    def start(self, variant: Variant, work: Work, lane: str = "question", activity: str = _THINKING) -> Task:
        with self._lock:
            if lane in self._latest:
                self._latest[lane].stop.set()
            self._latest[lane] = Task(variant, work, activity)
            return self._latest[lane]

    def start_chore(self, variant: Variant, work: Work) -> Task:
        self._chores.append(task := Task(variant, work))
        return task

    def stop(self) -> None:
        for task in list(self._latest.values()):
            task.stop.set()

    def named(self, name: str) -> Task:
        for task in (*self._latest.values(), *self._chores):
            if task.name == name:
                return task
        raise InputError(tr(_DROPPED))
