"""The `kingsley` command in a process of its own, and waiting for other processes."""

import os
import subprocess
import sys
import time
from pathlib import Path

import kingsley


def start(line, *python_options, **options):
    return subprocess.Popen(
        [sys.executable, *python_options, "-m", "kingsley", *line.split()],
        env=os.environ | {"PYTHONPATH": str(Path(kingsley.__file__).parents[1])},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
