"""An entry is compiled for arguments of exactly one set of types. This module gives each such set a name.

The build and the browser both call it. So arguments that no module was compiled for find none, and are never misread.
"""

import hashlib
from collections.abc import Hashable
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from kingsley.kernels.core.pinning import Pinned

_PLAIN_TYPES = {int: "int64", float: "float64", np.bool_: "bool"}
_pinned_names: WeakKeyDictionary[Pinned, str] = WeakKeyDictionary()


def module_name(entry: str, arguments: tuple[Any, ...]) -> str:
    return f"{entry}-{_digest(_signature(arguments))}"


def _signature(value: Any) -> Hashable:
    if isinstance(value, tuple):
        return type(value).__name__, *map(_signature, value)
    if isinstance(value, np.ndarray):
        return _described(value.dtype), value.ndim, value.flags.c_contiguous
    if isinstance(value, np.void):
        return _described(value.dtype)
    if isinstance(value, Pinned):
        if value not in _pinned_names:
            _pinned_names[value] = _digest(_signature(value.parts))
        return _pinned_names[value]
    return _PLAIN_TYPES.get(type(value), type(value).__name__)


@cache
def _described(dtype: np.dtype) -> str:
    return str(dtype.descr)


@cache
def _digest(signature: Hashable) -> str:
    return hashlib.sha256(repr(signature).encode()).hexdigest()[:16]
