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
    return cast(Parts, Pinned(parts))


class Pinned:
    def __init__(self, parts: Any) -> None:
        self.parts = parts
        self._struct = np.array(struct_content(parts), struct_type(parts))
        self._address = self._struct.ctypes.data
        self._numba_type_ = _Address(numba.typeof(parts))
        vars(self).update(parts._asdict())


def struct_type(value: Any, pointer: Any = np.uintp) -> np.dtype:
    """Return the C struct in which compiled code holds a value, on a machine with this type of pointer."""
    if isinstance(value, tuple):
        return np.dtype([("", struct_type(part, pointer)) for part in value], align=True)
    if isinstance(value, np.ndarray):
        fields = [pointer, pointer, np.int64, np.int64, pointer, *[np.int64] * (2 * value.ndim)]
        return np.dtype([("", field) for field in fields], align=True)
    if isinstance(value, Pinned | np.void):
        return np.dtype(pointer)
    return np.dtype(np.int64 if type(value) is int else type(value))


def struct_content(value: Any) -> Any:
    """Return what that struct holds. A record is its address. An array begins with two owners, which we leave null."""
    if isinstance(value, tuple):
        return tuple(map(struct_content, value))
    if isinstance(value, np.ndarray):
        return 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
    if isinstance(value, np.void):
        return np.frombuffer(value, np.uint8).ctypes.data
    return value._address if isinstance(value, Pinned) else value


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
