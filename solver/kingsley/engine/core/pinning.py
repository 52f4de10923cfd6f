"""Hands a named tuple of arrays and records to kernels as one address.

Numba takes each of a Space's parts apart in every call. From Python that is a tenth of an easy deal's time, and it
holds the GIL. Between kernels it is a tenth of the time to compile.
"""

from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
    unbox,
)

from kingsley.engine.core.jit import Array, entry

Parts = TypeVar("Parts")
_ROOM = 1024  # Words. An array takes about eight.


def pinned(parts: Parts) -> Parts:
    """Its fields read as before, compiled or not, but it is no tuple."""
    return cast(Parts, _Pinned(parts))


class _Pinned:
    def __init__(self, parts: Any) -> None:
        self._words = np.zeros(_ROOM, np.int64)
        self._address, self._numba_type_ = self._words.ctypes.data, _Address(numba.typeof(parts))
        vars(self).update(parts._asdict())
        _keep(parts, self._words)


def _write(parts: object, words: Array) -> None:
    """Uncompiled kernels need no other form."""


@entry
def _keep(parts: object, words: Array) -> None:
    _write(parts, words)


class _Address(types.Type):
    def __init__(self, content: Any) -> None:
        self.content = content
        super().__init__(f"Pinned({content})")

    @property
    def mangling_args(self) -> tuple[str, tuple[Any]]:
        return "Pinned", (self.content,)


register_model(_Address)(models.OpaqueModel)
type_callable(_write)(lambda context: lambda parts, words: types.none)


@unbox(_Address)
def _address_of(kind: Any, parts: Any, compiler: Any) -> Any:
    number = compiler.pyapi.object_getattr_string(parts, "_address")
    address = compiler.pyapi.long_as_voidptr(number)
    compiler.pyapi.decref(number)
    return NativeValue(address)


@lower_builtin(_write, types.Any, types.Array)
def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    parts, words = arguments[0], context.make_array(signature.args[1])(context, builder, arguments[1]).data
    assert context.get_abi_sizeof(parts.type) <= 8 * _ROOM
    builder.store(parts, builder.bitcast(words, parts.type.as_pointer()))
    return context.get_dummy_value()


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
