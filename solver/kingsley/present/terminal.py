"""This module has text for a terminal: aligned columns, and the commands that we advise."""

import os
import shlex
import subprocess
from collections.abc import Container, Mapping


def in_columns(columns: Mapping[str, list[str]], text_columns: Container[str]) -> str:
    """Text goes to the left, and figures to the right."""
    from tabulate import tabulate  # Late, since `--help` and `--json` load this module and print no columns.

    sides = ["left" if heading in text_columns else "right" for heading in columns]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return tabulate(rows, tablefmt="plain", colalign=sides, disable_numparse=True)


def command_line(*words: object) -> str:
    """Write a command, quoted for the shell of this system."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["kingsley", *map(str, words)])
