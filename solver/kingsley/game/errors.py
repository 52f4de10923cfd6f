"""The errors that users can cause."""

# As Python, C++, the system and its loader report it, in lower case.
_NO_MEMORY = "memoryerror", "bad_alloc", "allocate memory", "out of memory", "failed to map segment", "start new thread"


class InputError(ValueError):
    """A seed, option, position or file that cannot be used. The message names the cause."""


class IllegalMove(ValueError):
    """A move that the rules do not allow. The message says why."""


def tells_of_no_memory(report: str) -> bool:
    return any(sign in report.lower() for sign in _NO_MEMORY)
