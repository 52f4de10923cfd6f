"""This runs in the table's worker. It serves the application of `kingsley play`, and never searches."""

import base64
import json
import pickle
from concurrent.futures import Future
from typing import Any, NamedTuple

from werkzeug.test import Client

from kingsley.browser.memory_folder import File, MemoryFolder
from kingsley.game.errors import InputError
from kingsley.game.language import Voice, speaking, voice
from kingsley.solving.budget import Stopped
from kingsley.web.app import new_app
from kingsley.web.app_state import AppState
from kingsley.web.game_store import GameStore
from kingsley.web.guards import MAX_REQUEST_BYTES as MAX_REQUEST_BYTES
from kingsley.web.tasks import Reply, Task, Tasks


class _Order(NamedTuple):
    task: Task
    voice: Voice
    result: Future[Reply]


class _OtherWorkers:
    """See `Solver`. The page takes each job to a solver's worker, does the waiting, and brings the outcome back."""

    wait_seconds = 0.0

    def __init__(self) -> None:
        self.is_loading = False
        self._orders: dict[str, _Order] = {}
        self._unsent: dict[str, str] = {}

    def is_preparing(self) -> bool:
        return self.is_loading

    def start(self, task: Task) -> Future[Reply]:
        self._orders[task.name] = order = _Order(task, voice(), Future())
        self._unsent[task.name] = base64.b64encode(pickle.dumps((task.job, order.voice))).decode()
        return order.result

    def news(self) -> dict[str, Any]:
        """Return the jobs to start, and those to stop."""
        started, self._unsent = self._unsent, {}
        stopped = [name for name, order in self._orders.items() if order.task.stop.is_set()]
        for name in stopped:
            self._orders.pop(name).result.set_exception(Stopped())
        return {"started": started, "stopped": stopped}

    def finish(self, name: str, outcome: dict[str, Any]) -> None:
        if not (order := self._orders.pop(name, None)):  # It was stopped.
            return
        try:
            if "error" in outcome:
                raise InputError(outcome["error"])
            with speaking(*order.voice):
                order.task.on_answer(outcome["answer"])
            order.result.set_result(outcome["answer"])
        except Exception as error:
            order.result.set_exception(error)


_folder = MemoryFolder()
_solver = _OtherWorkers()
_client = Client(new_app(AppState(GameStore(_folder), Tasks(_solver))), use_cookies=False)


def respond(request_text: str, body: Any) -> str:
    """Serve a request as the server would. The body is one of JavaScript's arrays of bytes."""
    request = json.loads(request_text)
    _solver.is_loading = request["isPreparing"]
    response = _client.open(request["path"], method=request["method"], headers=request["headers"], data=body.to_bytes())
    task = response.get_json().get("task") if response.is_json else None
    parts = {"status": response.status_code, "headers": dict(response.headers), "text": response.text, "task": task}
    return json.dumps(parts | _solver.news())


def finish(name: str, outcome_text: str) -> str:
    _solver.finish(name, json.loads(outcome_text))
    return json.dumps(_solver.news())


def take_in(records_text: str) -> None:
    _folder.take_in({each["name"]: File(each["text"], each["changed"]) for each in json.loads(records_text)})


def unstored() -> str:
    """Return the records for the database. One that has only a name is to be deleted."""
    changes = _folder.unstored().items()
    return json.dumps(
        [{"name": name} | ({"text": file.text, "changed": file.changed_ms} if file else {}) for name, file in changes]
    )


note_stored = _folder.note_stored
