"""The `kingsley` command: options and printing, and no logic.

`--help` imports every command's module, so each imports the engine only once it has something to search.
"""

import os
import sys
from importlib import import_module
from typing import Any

import click

from kingsley._version import __version__
from kingsley.game.errors import InputError

COMMANDS = ("deal", "solve", "hint", "verify", "rate", "compare", "report", "bench")
BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


class Commands(click.Group):
    """Loads a command when it is named, and turns the ways in which it can end into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"kingsley.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            # Python flushes standard output as it exits, which would fail again, aloud.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(BROKEN_PIPE)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="kingsley")
def main() -> None:
    """Solve Acey and Kingsley and its family of solitaires, and measure how often they can be won."""
