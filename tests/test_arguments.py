"""The public functions take NumPy's numbers, and answer a wrong argument with InputError."""

import inspect
import json
from dataclasses import replace

import numpy as np
import pytest

import kingsley

JUNK = [object(), 1.5j, [object()], {1: 2}]
ANYTHING_GOES = {"progress"}
OTHER_DEALS = {"pack", "seeds", "positions", "file"}


def without_deals(arguments):
    return {name: value for name, value in arguments.items() if name not in ("seed", "deals")}


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """Arguments with which each function works."""
    monkeypatch.chdir(tmp_path)
    position = kingsley.deal(1)
    solution, rate = kingsley.solve(position), kingsley.rate(deals=1, db="r.db")
    return {
        "deal": {"seed": 1},
        "read_position": {"source": position.to_json()},
        "verify": {"position": position, "moves": solution.moves},
        "review": {"position": position, "moves": ["s-w"]},
        "chances": {"positions": [position]},
        "playouts": {"position": position, "games": 1},
        "find": {"count": 1},
        "replay_page": {"solution": solution},
        "report": {"db": "r.db"},
        "plot_ladder": {"rates": [rate]},
        "compare": {"deals": 1, "player": ["casual", "greedy"]},
        **{name: {"position": position} for name in ("format_position", "solve", "hint", "grade")},
        **{name: {"deals": 1} for name in ("rate", "ladder")},
        **{name: {"db": "r.db", "rate": rate} for name in ("deal_results", "undecided_seeds")},
    }


@pytest.mark.parametrize("name", [name for name in kingsley.__all__ if name.islower()])
def test_a_wrong_argument_is_an_input_error(calls, name):
    function = getattr(kingsley, name)
    function(**calls[name])
    for parameter in inspect.signature(function).parameters.values():
        nothing = [None] if parameter.default is not None else []
        for junk in [*JUNK, *nothing] if parameter.name not in ANYTHING_GOES else ():
            with pytest.raises(kingsley.InputError):
                function(**calls[name] | {parameter.name: junk})
            if parameter.name in OTHER_DEALS:  # Beside a seed or a number of deals, even a good value is refused.
                with pytest.raises(kingsley.InputError):
                    function(**without_deals(calls[name]) | {parameter.name: junk})


@pytest.mark.parametrize("integer", [np.int64, np.uint8, np.int32])
def test_numpy_numbers_act_as_pythons(integer, tmp_path):
    options = {"deals": 200, "first_seed": 250, "jobs": 2, "max_nodes": 255, "memory": 16, "time_limit": 60}
    numpys = {name: integer(value) for name, value in options.items()} | {"confidence": np.float32(0.75)}
    found = kingsley.rate(**numpys, db=tmp_path / "r.db")
    assert replace(found, seconds=0) == replace(kingsley.rate(**options, confidence=0.75), seconds=0)
    assert json.dumps(found.to_json()) and type(found.first_seed) is int
    assert kingsley.solve(kingsley.deal(integer(1)), max_nodes=integer(9)).position == kingsley.deal(1)
