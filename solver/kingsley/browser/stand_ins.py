"""A browser has no Numba, threads, processes or mapped memory. This module puts something in the place of each.

`install` must run before anything imports the engine. Its list is all that the engine does differently in a browser.
"""

import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from importlib import import_module
from pathlib import Path
from typing import Any

from kingsley.browser.parts import MissingPart, weights_part

_COMPILER = [
    "llvmlite",
    "numba",
    "numba.core",
    "numba.core.typing.templates",
    "numba.extending",
    "kingsley.kernels.core.caching",
    "kingsley.kernels.core.linking",
]


class _Idle:
    """It can be imported from, called, subclassed and entered, and does nothing."""

    def __getattr__(self, name: str) -> "_Idle":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **options: object) -> "_Idle":
        return self

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (_IdleBase,)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        pass


class _IdleBase:
    def __init__(self, *arguments: object) -> None:
        pass


def install() -> None:
    idle: Any = _Idle()
    sys.modules.update(dict.fromkeys(_COMPILER, idle))
    from kingsley.browser import calls, memory, model  # Late, since they import kernels.

    # A module must get its stand-in before another imports that name from it, so these go from the bottom up.
    _replace("kernels.core.jit", "cached_dispatcher", lambda _: calls.wasm_dispatcher)
    _replace("kernels.core.allocation", "new_array", lambda _: memory.new_array)
    _replace("kernels.search.memory", "new_search_memory", memory.with_what_is_granted)
    _replace("sat.model", "_has_solver", lambda _: lambda: True)
    _replace("sat.process", "ModelProcess", lambda _: model.ModelInWorker)
    _replace("solving.background", "in_background", lambda _: _at_once)
    _replace("solving.weights", "nearest_file", _once_downloaded)
    _replace("solving.engine", "_spares", lambda _: deque(maxlen=1))


def _replace(module_name: str, name: str, stand_in_for: Callable[[Any], object]) -> None:
    module = import_module(f"kingsley.{module_name}")
    setattr(module, name, stand_in_for(getattr(module, name)))


def _at_once(work: Callable[[], object]) -> Future[object]:
    result: Future[object] = Future()
    result.set_result(work())
    return result


def _once_downloaded(nearest_file: Callable[..., Path]) -> Callable[..., Path]:
    """Until its part has come, a file of weights is there, but empty."""

    def downloaded_file(*arguments: object) -> Path:
        if (file := nearest_file(*arguments)).stat().st_size == 0:
            raise MissingPart(weights_part(file))
        return file

    return downloaded_file
