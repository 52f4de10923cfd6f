"""This module runs the prover in a process of its own, which can be ended at any moment to free its memory."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import InitVar, dataclass
from enum import Enum
from typing import IO, Any, cast

from kingsley.game.errors import tells_of_no_memory
from kingsley.game.moves import Move, parse_move
from kingsley.game.position import Position
from kingsley.sat.links import Link

REPLY = "reply: "  # This begins each line that the prover means to write. Any other line is an error's.
_SEAL = object()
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


class Failure(Enum):
    OUT_OF_MEMORY, KILLED = range(2)


class ModelProcess:
    """The process works one slice at a time, and uses no processor in between. It must be closed."""

    def __init__(self, position: Position) -> None:
        self.conflicts = 0  # This measures the work so far, alike on every machine.
        self._position = position
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "kingsley.sat.prover", json.dumps(position.to_json())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},  # So that it runs this very code.
            start_new_session=True,  # Ctrl-C is for the parent to hear. A child that died of it would pass for killed.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows has this in place of sessions.
            errors="replace",
        )
        self._orders = cast(IO[str], self._child.stdin)
        self._output = cast(IO[str], self._child.stdout)

    def run_slice(self) -> list[Move] | Refutation | Failure | None:
        """Run one more slice. Returns None if the position is still open. Another thread may `close` meanwhile."""
        with suppress(OSError):  # If the process has died, its output says how.
            print(file=self._orders, flush=True)
        errors = []
        for line in self._output:
            if line.startswith(REPLY) and line.endswith("\n"):
                return self._take_in(json.loads(line.removeprefix(REPLY)))
            errors.append(line)
        return _failure(self._child.wait(), "".join(errors))

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        self._output.close()
        with suppress(OSError):  # An order that the process never read cannot be flushed.
            self._orders.close()

    def _take_in(self, reply: dict[str, Any]) -> list[Move] | Refutation | None:
        if "moves" in reply:
            return list(map(parse_move, reply["moves"]))
        if "links" in reply:
            links = tuple(Link(first, second, tuple(cards)) for first, second, cards in reply["links"])
            return Refutation(self._position, links, _SEAL)
        self.conflicts = reply["conflicts"]
        return None


def _failure(status: int, errors: str) -> Failure:
    """Native code can end the process with any status and any words. Only an exception is sure to be a fault."""
    if tells_of_no_memory(errors):
        return Failure.OUT_OF_MEMORY
    is_exception = status == _PYTHON_ERROR and "Traceback" in errors
    if not is_exception or any(sign in errors.lower() for sign in _INTERRUPTED):
        return Failure.KILLED
    raise RuntimeError(f"the SAT model's process failed:\n{errors.strip()}")
