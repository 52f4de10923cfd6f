"""This runs in a solver's worker. It answers one job at a time, for the page or for kingsley.js."""

import base64
import json
import pickle
from typing import Any

from kingsley.browser import stand_ins
from kingsley.browser.commands import run_command
from kingsley.browser.model import ModelInWorker
from kingsley.browser.parts import MissingPart
from kingsley.game.errors import InputError
from kingsley.game.language import speaking
from kingsley.solving.budget import Budget

_PAGE_BUDGET = Budget(memory=128)  # A phone ends a page that takes much more, and gives no warning.

stand_ins.install()


def answer(order_text: str) -> str:
    """Return the outcome as JSON: an answer, a message for bad input, or the part that it needs."""
    order = json.loads(order_text)
    ModelInWorker.is_out_of_memory = order.get("isShortOfMemory", False)
    try:
        outcome = {"answer": _answer_to_job(order["job"]) if "job" in order else run_command(*order["command"])}
    except MissingPart as missing:
        outcome = {"missingPart": str(missing)}
    except InputError as error:
        outcome = {"error": str(error)}
    return json.dumps(outcome)


def _answer_to_job(text: str) -> Any:
    from kingsley.web.questions import answer_to  # Late, since the stand-ins must come first.

    job, voice = pickle.loads(base64.b64decode(text))  # It comes from the table's worker.
    with speaking(*voice):
        return answer_to(job, _PAGE_BUDGET)
