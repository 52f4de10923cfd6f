"""A weights file: a matrix with a column for each hidden unit, the features of its rows, and how it was made."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from kingsley.engine.core.jit import Array
from kingsley.engine.scoring.features import FEATURES
from kingsley.game.errors import InputError


def read_weights(file: Path) -> Array:
    with np.load(file) as stored:
        if "features" not in stored or json.loads(stored["features"].item()) != FEATURES:
            raise InputError(f"{file} was fitted on other features: make it again with `python -m kingsley.training`")
        return stored["weights"].astype(np.float32)


def write_weights(file: Path, weights: Array, made: dict[str, Any]) -> None:
    write_arrays(file, weights=weights.astype(np.float16), features=json.dumps(FEATURES), made=json.dumps(made))


def write_arrays(file: Path, *numbered: Any, **named: Any) -> None:
    """A run that is stopped meanwhile leaves the old file whole."""
    with (draft := file.with_suffix(".draft")).open("wb") as stream:
        np.savez_compressed(stream, *numbered, **named)
    draft.replace(file)
