"""Games recorded from PySolFC, where the folder of reference data lies beside the checkout."""

import json
from pathlib import Path

import pytest

from kingsley.game.position import Position

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_file(name):
    if not (path := SHARED / name).exists():
        pytest.skip(f"the reference data (../shared/{Path(name).parent}) is not here")
    return path


def recorded(name, folder="pysolfc"):
    return [json.loads(line) for line in shared_file(f"{folder}/{name}").read_text("utf-8").splitlines()]


def position_of(data):
    groups = (tuple(map(tuple, data[group])) for group in ("foundations", "reserves", "tableau"))
    return Position(data["game"], data["rules"], *groups, tuple(data["waste"]), tuple(data["stock"]))
