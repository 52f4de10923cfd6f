"""This module runs the prover in a process of its own, which can be ended at any moment to free its memory."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import InitVar, dataclass
from enum import Enum

from kingsley.game.errors import tells_of_no_memory
from kingsley.game.moves import Move, parse_move
from kingsley.game.position import Position
from kingsley.sat.links import Link

_SEAL = object()
_POLL_SECONDS = 0.05
_PYTHON_ERROR = 1  # The exit status after an exception. On Windows, a process that is killed has it too.
_INTERRUPTED = "keyboardinterrupt", "keyboard interrupt"  # Python and python-sat turn that signal into an error.


@dataclass(frozen=True)
class Refutation:
    """The position's formula, with these links, has no solution. Only the answer of a process makes one."""

    position: Position
    links: tuple[Link, ...]
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only the SAT model's process can refute a position")


class NoAnswer(Enum):
    GIVEN_UP, OUT_OF_MEMORY, KILLED = range(3)


def decide_in_process(position: Position, gives_up: Callable[[], bool]) -> list[Move] | Refutation | NoAnswer:
    """`gives_up` is asked many times a second, and may raise. The process has ended by the time this returns."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "kingsley.sat.prover", json.dumps(position.to_json())],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},  # So that it runs this very code.
        start_new_session=True,  # Ctrl-C is for the parent to hear. A child that died of it would pass for killed.
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows has this in place of sessions.
        errors="replace",
    ) as child:
        try:
            while not gives_up():
                with suppress(subprocess.TimeoutExpired):
                    output, errors = child.communicate(timeout=_POLL_SECONDS)
                    return _failure(child.returncode, errors) if child.returncode else _answer(position, output)
            return NoAnswer.GIVEN_UP
        finally:
            child.kill()
            child.wait()


def _answer(position: Position, output: str) -> list[Move] | Refutation:
    answer = json.loads(output.splitlines()[-1])
    if "moves" in answer:
        return list(map(parse_move, answer["moves"]))
    links = tuple(Link(first, second, tuple(cards)) for first, second, cards in answer["links"])
    return Refutation(position, links, _SEAL)


def _failure(status: int, errors: str) -> NoAnswer:
    """Native code can end the process with any status and any words. Only an exception is sure to be a fault."""
    if tells_of_no_memory(errors):
        return NoAnswer.OUT_OF_MEMORY
    is_exception = status == _PYTHON_ERROR and "Traceback" in errors
    if not is_exception or any(sign in errors.lower() for sign in _INTERRUPTED):
        return NoAnswer.KILLED
    raise RuntimeError(f"the SAT model's process failed:\n{errors.strip()}")
