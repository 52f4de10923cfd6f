"""This program finds the entries that the site calls, and compiles them for one game into the folder that it is given.

It finds them by asking an engine some small questions, with the kernels uncompiled. Only its own process may import it.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from kingsley.browser.building.wasm import compile_entry, keep_first_code
from kingsley.browser.signatures import module_name
from kingsley.game.dealing import seeded_position
from kingsley.game.variant import Variant, find_variant
from kingsley.kernels.core import jit

_FEW_NODES = 5
_calls: dict[str, tuple[Callable[..., Any], tuple[Any, ...]]] = {}


class _NotedEntry:
    """It runs an entry as plain Python, and notes its arguments."""

    def __init__(self, function: Callable[..., Any], nogil: bool) -> None:
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        _calls[module_name(self._function.__name__, arguments)] = self._function, arguments
        result = self._function(*arguments)
        return tuple(np.array(each).item() for each in result) if isinstance(result, tuple) else result

    def compile(self, types: object) -> None:
        pass


def _call_each_entry(variant: Variant) -> None:
    from kingsley.solving.bridge.encoding import start_at  # Late, since these modules make their entries as they load.
    from kingsley.solving.budget import MIN_MEMORY, Budget
    from kingsley.solving.engine import Engine
    from kingsley.solving.proving.schedule import kinds_of_pass

    deal = seeded_position(variant, 1)
    engine = Engine(variant, Budget(max_nodes=_FEW_NODES, memory=MIN_MEMORY))
    engine.solve(deal)
    for search in kinds_of_pass("auto", variant):
        engine.searcher.run_pass(search, start_at(deal), _FEW_NODES)
    next(engine.ways_to_irreversible_moves(deal, win=[]))
    engine.greedy.cards_left(deal, games=1)
    engine.master.chance(deal)


def compile_entries(variant: Variant, folder: Path) -> None:
    vars(jit).update(cached_dispatcher=_NotedEntry)
    keep_first_code()
    _call_each_entry(variant)
    for name, (entry, arguments) in _calls.items():
        results = compile_entry(entry, arguments, folder / f"{name}.so")
        (folder / f"{name}.json").write_text(json.dumps(results))


if __name__ == "__main__":
    compile_entries(find_variant(sys.argv[1]), Path(sys.argv[2]))
