"""These decorators say how kernels are compiled. With NUMBA_DISABLE_JIT=1, all kernels run as plain Python."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from kingsley.kernels.core.caching import cached_dispatcher
from kingsley.kernels.core.linking import link

Function = TypeVar("Function", bound=Callable[..., Any])
Array = np.ndarray
Record = Any  # One item of a structured array. A kernel gets a pointer to it, and changes its fields in place.
int64 = cast(Callable[[Any], int], np.int64)  # Numba's int() would leave a narrow field narrow, and let it overflow.

_BODIES: dict[tuple[Callable[..., Any], type], Callable[..., Any]] = {}


def kernel(function: Function) -> Function:
    """Mark a small function, which is inlined into the kernels that call it. Python callers get it uncompiled."""
    link(function, lambda _: function, is_inlined=True)
    return function


def routine(function: Function) -> Function:
    """Mark a kernel that is too large to inline."""
    link(function, lambda _: function, is_inlined=False)
    return function


def entry(function: Function) -> Function:
    """Mark a kernel that Python calls. Its machine code is cached on disk, and runs without the GIL."""
    return cached_dispatcher(function, nogil=True)


def quick_entry(function: Function) -> Function:
    """Mark an entry that keeps the GIL, because it takes less time than getting the GIL back would."""
    return cached_dispatcher(function, nogil=False)


def generic(signature: Function) -> Function:
    """Mark a kernel that has one body for each class of its first argument. Only the bodies in use are compiled."""

    def call(first: Any, *others: Any) -> Any:
        return _BODIES[call, type(first)](first, *others)

    link(call, lambda first_type: _BODIES[call, first_type.instance_class], is_inlined=True)
    call.__doc__ = signature.__doc__
    return cast(Function, call)


def implements(generic_kernel: Callable[..., Any], *classes: type) -> Callable[[Function], Function]:
    """Make a kernel the body of a generic one for these classes."""

    def register(body: Function) -> Function:
        _BODIES.update({(generic_kernel, each): body for each in classes})
        return body

    return register
