"""This module has the errors that users can cause, and the checks of what callers pass.

NumPy's numbers come back as Python's.
"""

import os
from numbers import Integral, Real
from typing import TypeVar

from kingsley.game.language import tr, translatable
from kingsley.game.words import quoted

# As Python, C++, the system and its loader report it, in lower case.
_NO_MEMORY = "memoryerror", "bad_alloc", "allocate memory", "out of memory", "failed to map segment", "start new thread"
_MAX_COUNT = 10**18  # Counters are 64-bit words.

T = TypeVar("T")


class InputError(ValueError):
    """This is a seed, option, position or file that cannot be used. The message names the cause."""


class IllegalMove(ValueError):
    """This is a move that the rules do not allow. The message says why."""


def tells_of_no_memory(report: str) -> bool:
    return any(sign in report.lower() for sign in _NO_MEMORY)


def whole_number(name: str, value: object, least: int, most: int = _MAX_COUNT) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        limit = "10^18" if most == _MAX_COUNT else most
        message = translatable("{name} must be a whole number from {least} to {limit}, not {value}")
        raise InputError(tr(message, name=name, value=quoted(value), least=least, limit=limit))
    return int(value)


def number_between(name: str, value: object, low: float, high: float, expected: str) -> float:
    if not isinstance(value, Real) or not low < float(value) < high:
        raise InputError(
            tr("{name} must be {expected}, not {value}", name=name, expected=expected, value=quoted(value))
        )
    return float(value)


def require_flag(name: str, value: object) -> None:
    if type(value).__name__ not in ("bool", "bool_"):  # NumPy's will do, and importing it would slow every command.
        raise InputError(f"{name} must be True or False, not {quoted(value)}")


def instance_of(kind: type[T], value: object, source: str) -> T:
    if not isinstance(value, kind):
        raise InputError(f"expected a {kind.__name__}, as from {source}, not {quoted(value)}")
    return value


def require_file_name(value: object) -> None:
    if not isinstance(value, str | bytes | os.PathLike) or "\0" in os.fsdecode(value):
        raise InputError(f"expected the name of a file, not {quoted(value)}")
