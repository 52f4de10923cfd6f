"""Each function of kingsley.js runs the command of its name, and so has that command's answers and messages."""

import io
import json
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import Any

import click

from kingsley.formats.files import STANDARD_STREAM
from kingsley.game.errors import InputError

_LONGEST_SEED = 40  # Characters, with any signs between its digits. No position is so short without a colon.
_NOT_FOR_PAGES = {"--file", "--html", "--cnf", "--csv", "--jobs", "--keep-going", "--json", "--help"}


def run_command(name: str, subject: str, options: dict[str, Any]) -> Any:
    """Return the JSON of a command for one seed or position."""
    command = import_module(f"kingsley.cli.{name}").command
    is_seed = name == "deal" or (len(subject) <= _LONGEST_SEED and not re.search("[:{]", subject))
    source = ["--", subject] if is_seed else ["--file", STANDARD_STREAM]
    sys.stdin = io.TextIOWrapper(io.BytesIO(subject.encode(errors="replace")))
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        try:
            command.main(["--json", *_flags(command, options), *source], name, standalone_mode=False)
        except click.ClickException as error:
            raise InputError(error.format_message()) from None
    records = output.getvalue().splitlines()
    if len(records) != 1:
        raise InputError(f"give one position at a time, not {len(records)}")
    return json.loads(records[0])


def _flags(command: click.Command, options: dict[str, Any]) -> list[str]:
    """Turn {"maxNodes": 5, "blind": True} into --max-nodes=5 --blind."""
    known = {flag: each for each in command.params if isinstance(each, click.Option) for flag in each.opts}
    flags = []
    for name, value in options.items():
        flag = "--" + re.sub("[A-Z]", lambda capital: f"-{capital[0].lower()}", name)
        if flag == "--language" and flag not in known:  # Its answer has no sentences.
            continue
        if flag in _NOT_FOR_PAGES or flag not in known:
            raise click.NoSuchOption(flag, possibilities=set(known) - _NOT_FOR_PAGES)
        if known[flag].is_flag and isinstance(value, bool):
            flags += [flag] if value else []
        else:
            flags.append(f"{flag}={' '.join(map(str, value)) if isinstance(value, list) else value}")
    return flags
