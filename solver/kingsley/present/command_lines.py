"""A command that we advise, quoted for the shell of this system."""

import os
import shlex
import subprocess


def command_line(*words: object) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["kingsley", *map(str, words)])
