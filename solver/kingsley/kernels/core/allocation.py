"""This module allocates zeroed arrays and records. A large array costs memory only for the pages that are used."""

import mmap
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from kingsley.kernels.core.jit import Array, Record

_SMALLEST_MAPPED = 1 << 17  # Bytes.
_SMALL_PAGES = 1 << 21  # An easy deal uses only these first bytes, and need not pay for a huge page.
_PRIVATE: dict[str, Any] = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}  # A fork must not share.


def new_array(shape: int | tuple[int, ...], dtype: DTypeLike) -> Array:
    """Do as `np.zeros` does, but take a large array's pages from the system, and give them back when it is freed.

    Once such arrays have been freed, the C library serves the next ones from its heap. It then writes zeros to every
    page, so the process would keep growing by memory that no search uses.
    """
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    if size < _SMALLEST_MAPPED:
        return np.zeros(shape, dtype)
    try:
        pages = mmap.mmap(-1, size, **_PRIVATE)
    except OSError as error:
        raise MemoryError(error.strerror) from error
    if size > 2 * _SMALL_PAGES:
        with suppress(AttributeError, OSError):  # Only Linux has huge pages, and they only make a large search faster.
            pages.madvise(mmap.MADV_HUGEPAGE, _SMALL_PAGES)
    return np.frombuffer(pages, dtype).reshape(shape)


def new_records(dtype: np.dtype, shape: int | tuple[int, ...]) -> Array:
    """Allocate records whose fields read as attributes, compiled or not."""
    return new_array(shape, np.dtype((np.record, dtype)))


def new_record(dtype: np.dtype) -> Record:
    return new_records(dtype, 1)[0]
