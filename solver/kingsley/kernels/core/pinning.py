"""This module hands a named tuple of arrays and records to kernels as one address.

Numba would take each part of a SearchMemory apart in every call. From Python that costs a tenth of an easy deal's
time, with the GIL held.
"""

from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    NativeValue,
    lower_getattr_generic,
    models,
    register_model,
    unbox,
)

Parts = TypeVar("Parts")


def pinned(parts: Parts) -> Parts:
    """Pin a named tuple. The result has the same fields, compiled or not, but it cannot be unpacked."""
    return cast(Parts, _Pinned(parts))


class _Pinned:
    def __init__(self, parts: Any) -> None:
        self._words = np.array(_words_of(parts), np.uint64)
        self._address = self._words.ctypes.data
        self._numba_type_ = _Address(numba.typeof(parts))
        vars(self).update(parts._asdict())


def _words_of(part: Any) -> list[int]:
    """Lay a value out as Numba does. A record is its address. An array begins with two owners, which we leave null."""
    if isinstance(part, tuple):
        return [word for each in part for word in _words_of(each)]
    if isinstance(part, np.ndarray):
        return [0, 0, part.size, part.itemsize, part.ctypes.data, *part.shape, *part.strides]
    return [np.frombuffer(part, np.uint8).ctypes.data]


class _Address(types.Type):
    def __init__(self, content: Any) -> None:
        self.content = content
        super().__init__(f"Pinned({content})")

    @property
    def mangling_args(self) -> tuple[str, tuple[Any]]:
        return "Pinned", (self.content,)


register_model(_Address)(models.OpaqueModel)


@unbox(_Address)
def _address_of(kind: Any, parts: Any, compiler: Any) -> Any:
    number = compiler.pyapi.object_getattr_string(parts, "_address")
    address = compiler.pyapi.long_as_voidptr(number)
    compiler.pyapi.decref(number)
    return NativeValue(address)


@infer_getattr
class _Fields(AttributeTemplate):
    key = _Address

    def generic_resolve(self, kind: Any, name: str) -> Any:
        return kind.content[kind.content.fields.index(name)]


@lower_getattr_generic(_Address)
def _load(context: Any, builder: Any, kind: Any, address: Any, name: str) -> Any:
    parts = builder.bitcast(address, context.get_value_type(kind.content).as_pointer())
    part = builder.load(cgutils.gep_inbounds(builder, parts, 0, kind.content.fields.index(name)))
    part.set_metadata("invariant.load", builder.module.add_metadata([]))
    return part
