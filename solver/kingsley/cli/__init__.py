"""This package is the `kingsley` command. Its modules hold options and printing, and no logic.

`--help` imports every command's module, so each imports the engine only once it has something to search.
"""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from kingsley._version import __version__
from kingsley.cli.output import spell_out_missing_characters
from kingsley.game.errors import InputError, tells_of_no_memory
from kingsley.game.language import ENGLISH, tr, voice
from kingsley.game.words import with_colon

COMMANDS = (
    "rules",
    "deal",
    "solve",
    "hint",
    "play",
    "review",
    "find",
    "grade",
    "verify",
    "rate",
    "compare",
    "report",
    "bench",
)
BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


def is_of_output(error: OSError) -> bool:
    return any(frame.f_code is click.echo.__code__ for frame, _ in traceback.walk_tb(error.__traceback__))


def cause_of(error: BaseException) -> str | None:
    """Name the cause of an error of the system.

    Any other error is a fault of ours, and gives None. Our own files have their own messages.
    """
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


class Commands(click.Group):
    """It loads a command when it is named, and turns the ways in which it can end into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"kingsley.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def main(self, *arguments: Any, **options: Any) -> Any:
        spell_out_missing_characters()
        try:
            return super().main(*arguments, **options)
        except (OSError, MemoryError, ImportError, RuntimeError) as error:
            if (cause := cause_of(error)) is None:
                raise
            if isinstance(error, OSError) and is_of_output(error):
                _discard_output()
            with suppress(OSError):
                click.echo(f"Error: {cause}", err=True)
            sys.exit(BAD_INPUT)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--help` is answered here, and imports every command."""
        try:
            return super().parse_args(ctx, args)
        except KeyboardInterrupt:
            _end_interrupted(ctx)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(tr("Error: {cause}", cause=error), err=True)
            ctx.exit(BAD_INPUT)
        except click.UsageError as error:
            if voice().language == ENGLISH:
                raise
            hint = error.param.get_error_hint(ctx) if isinstance(error, click.BadParameter) and error.param else None
            cause = with_colon(hint, error.message) if hint and error.message else error.format_message()
            click.echo(tr("Error: {cause}", cause=cause), err=True)  # Click's frame for it is in English.
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            _end_interrupted(ctx)
        except BrokenPipeError:
            _discard_output()
            ctx.exit(BROKEN_PIPE)


def _end_interrupted(ctx: click.Context) -> NoReturn:
    click.echo(tr("Interrupted."), err=True)
    ctx.exit(INTERRUPTED)


def _discard_output() -> None:
    """Python flushes standard output as it exits, which would fail again, aloud."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="kingsley")
def main() -> None:
    """Solve Acey and Kingsley and its family of solitaires, and measure how often they can be won."""
