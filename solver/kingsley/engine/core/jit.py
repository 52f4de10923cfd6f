"""How kernels are compiled. With NUMBA_DISABLE_JIT=1 they all run as plain Python."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from kingsley.engine.core.caching import keep_on_disk
from kingsley.engine.core.linking import link

Function = TypeVar("Function", bound=Callable[..., Any])
Array = np.ndarray
Record = Any  # One item of a structured array. Kernels get a pointer to it, and change its fields in place.
wide = cast(Callable[[Any], int], np.int64)  # Numba's int() would leave a narrow field narrow.

# Kernels never allocate, so reference counting (Numba's "NRT") is off: passing arrays around is then free.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_BODIES: dict[tuple[Callable[..., Any], type], Callable[..., Any]] = {}


def kernel(function: Function) -> Function:
    """A small function that is inlined into the kernels that call it. Python callers get it uncompiled."""
    link(function, lambda _: function, is_inlined=True)
    return function


def routine(function: Function) -> Function:
    """A kernel that is too large to inline."""
    link(function, lambda _: function, is_inlined=False)
    return function


def entry(function: Function) -> Function:
    """A kernel that Python calls. It is cached on disk, and runs without the GIL."""
    return _cached(function, nogil=True)


def brief_entry(function: Function) -> Function:
    """An entry that keeps the GIL, because it takes less time than getting that back from another thread would."""
    return _cached(function, nogil=False)


def _cached(function: Function, nogil: bool) -> Function:
    dispatcher = numba.njit(nogil=nogil, **_OPTIONS)(function)
    keep_on_disk(dispatcher)
    return dispatcher


def by_kind(signature: Function) -> Function:
    """A kernel with one body for each class of its first argument. Only the bodies in use are compiled."""

    def call(kind: Any, *arguments: Any) -> Any:
        return _BODIES[call, type(kind)](kind, *arguments)

    link(call, lambda kind: _BODIES[call, kind.instance_class], is_inlined=True)
    call.__doc__ = signature.__doc__
    return cast(Function, call)


def implements(generic: Callable[..., Any], *kinds: type) -> Callable[[Function], Function]:
    """Make a kernel the body of a `by_kind` function for these kinds."""

    def register(body: Function) -> Function:
        _BODIES.update({(generic, kind): body for kind in kinds})
        return body

    return register
