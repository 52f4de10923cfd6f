"""In a browser, an entry is a WebAssembly module that was compiled when the site was built."""

import ctypes
import json
from collections.abc import Callable
from typing import Any

import numpy as np

from kingsley.browser.parts import HOME, KERNELS
from kingsley.browser.signatures import module_name
from kingsley.kernels.core.pinning import struct_content, struct_type

loaded_modules: dict[str, "_Module"] = {}


class _Module:
    def __init__(self, name: str, arguments: tuple[Any, ...]) -> None:
        file = HOME / KERNELS / f"{name}.so"
        if not file.exists():
            raise TypeError(f"the site has no module {name}: its entry was compiled for other arguments")
        self._call = ctypes.CDLL(str(file)).call
        self._call.argtypes = ctypes.c_void_p, ctypes.c_void_p
        self._result_types = [
            bool if each == "bool" else int for each in json.loads(file.with_suffix(".json").read_text())
        ]
        self._arguments = np.zeros((), struct_type(arguments))
        self._results = np.zeros(len(self._result_types), np.int64)
        self._addresses = self._arguments.ctypes.data, self._results.ctypes.data

    def run(self, arguments: tuple[Any, ...]) -> Any:
        self._arguments[()] = struct_content(arguments)
        if self._call(*self._addresses):
            raise RuntimeError("a kernel raised an error")
        results = tuple(kind(word) for kind, word in zip(self._result_types, self._results.tolist(), strict=True))
        return results[0] if len(results) == 1 else results or None


def wasm_dispatcher(function: Callable[..., Any], nogil: bool) -> Callable[..., Any]:
    """Do as Numba's dispatcher does: call the code that was compiled for the types of the arguments."""

    def call(*arguments: Any) -> Any:
        name = module_name(function.__name__, arguments)
        if name not in loaded_modules:
            loaded_modules[name] = _Module(name, arguments)
        return loaded_modules[name].run(arguments)

    return call
