"""A browser cannot map memory. This module gives arrays that still cost only the pages that are used."""

import ctypes
from collections.abc import Callable
from functools import wraps
from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from kingsley.solving.budget import MIN_MEMORY

_LARGEST = 2**31 - 1  # NumPy counts bytes in 32 bits here.
_BLOCK = 1 << 18


def new_array(shape: int | tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """Do as `np.zeros` does, without writing to memory that is zero already.

    WebAssembly's memory begins as zeros, and its heap only grows. So nothing has been written beyond the heap's end.
    """
    size = prod((shape,) if isinstance(shape, int) else shape) * np.dtype(dtype).itemsize
    if size < _BLOCK:
        return np.zeros(shape, dtype)
    if size > _LARGEST:
        raise MemoryError
    heap_end = _heap_end()
    words = np.empty(-(-size // 8), np.uint64)
    used_before = words[: max(heap_end - words.ctypes.data, 0) // 8 + 1]
    for start in range(0, len(used_before), _BLOCK // 8):
        if (block := used_before[start : start + _BLOCK // 8]).any():
            block[:] = 0
    words[-1] = 0  # The allocator shares this word with the next chunk's header.
    return words.view(np.uint8)[:size].view(dtype).reshape(shape)


def _heap_end() -> int:
    sbrk = ctypes.pythonapi.sbrk
    sbrk.restype = ctypes.c_size_t
    return sbrk(0)


def with_what_is_granted(new_search_memory: Callable[..., Any]) -> Callable[..., Any]:
    """Where the browser refuses so many megabytes, a search takes fewer. If it runs out, it is undecided."""

    @wraps(new_search_memory)
    def allocate(megabytes: int, *others: Any) -> Any:
        while megabytes > MIN_MEMORY:
            try:
                return new_search_memory(megabytes, *others)
            except MemoryError:
                megabytes = max(megabytes // 4, MIN_MEMORY)
        return new_search_memory(megabytes, *others)

    return allocate
