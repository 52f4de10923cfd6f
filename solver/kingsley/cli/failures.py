"""The exit statuses, and the words for a failure of the system."""

import traceback
from collections.abc import Iterator

import click

from kingsley.game.errors import tells_of_no_memory

BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


def is_of_output(error: OSError) -> bool:
    return any(frame.f_code is click.echo.__code__ for frame, _ in traceback.walk_tb(error.__traceback__))


def cause_of(error: BaseException) -> str | None:
    """None for an error that is not the system's, and so is a fault of ours. Our own files have their own messages."""
    if isinstance(error, MemoryError):
        return "out of memory: lower --memory or --jobs"
    if isinstance(error, OSError) and is_of_output(error):
        return f"cannot write the output: {error.strerror or error}"
    lines = (line for each in _chain(error) for line in "".join(traceback.format_exception_only(each)).splitlines())
    if report := next(filter(tells_of_no_memory, lines), None):
        return f"out of memory ({report.strip()})"
    if isinstance(error, OSError):
        return ": ".join(map(str, filter(None, [error.filename, error.strerror or error])))
    return None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """A library that cannot be loaded hides the loader's reason behind an error of its own."""
    while error:
        yield error
        error = error.__cause__ or error.__context__
