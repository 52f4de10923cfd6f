"""This module reads pickles as plain data. Nothing that they name is imported or run."""

import io
import pickle
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from kingsley.game.errors import InputError
from kingsley.game.language import tr

_STEPS: dict[int, Any] = pickle._Unpickler.dispatch
# Sets hash what they are given, a bytearray is allocated before it is read, and the others look things up.
_REFUSED = pickle.EMPTY_SET + pickle.FROZENSET + pickle.DICT + pickle.BYTEARRAY8
_REFUSED += pickle.EXT1 + pickle.EXT2 + pickle.EXT4 + pickle.PERSID + pickle.BINPERSID


def damaged() -> InputError:
    return InputError(tr("this saved game is damaged or cut short"))


def expect(condition: bool) -> None:
    if not condition:
        raise damaged()


class _StandIn:
    """It takes any arguments and any state, and does nothing with them."""

    def __init__(self, *arguments: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        self.state = state


class _Unpickler(pickle._Unpickler):
    """This is Python's own unpickler.

    The one in C allocates whatever sizes a file claims, and its steps cannot be checked.
    """

    dispatch: ClassVar[dict[int, Any]] = {code: step for code, step in _STEPS.items() if code not in _REFUSED}
    stand_ins: dict[tuple[str, str], type]
    stack: list[Any]

    def find_class(self, module: str, name: str) -> type:
        return self.stand_ins[module, name]

    def set_item(self) -> None:
        _check_keys(self.stack[-2:-1])
        _STEPS[pickle.SETITEM[0]](self)

    def set_items(self) -> None:
        _check_keys(self.stack[::2])
        _STEPS[pickle.SETITEMS[0]](self)

    dispatch[pickle.SETITEM[0]], dispatch[pickle.SETITEMS[0]] = set_item, set_items


def _check_keys(keys: list[object]) -> None:
    """A few bytes can describe a tuple that takes years to hash."""
    expect(all(isinstance(key, str) or (isinstance(key, int) and abs(key) < 2**32) for key in keys))


class Pickles:
    """It reads pickles that were written end to end, with one memo.

    `names` has the classes that each module may have.
    """

    def __init__(self, data: bytes, names: Mapping[str, Collection[str]]) -> None:
        self._unpickler = _Unpickler(io.BytesIO(data))
        self._unpickler.stand_ins = {
            (module, name): type(name, (_StandIn,), {}) for module, own in names.items() for name in own
        }

    def load(self, kind: type = object) -> Any:
        try:
            value = self._unpickler.load()
        except Exception:  # Damage can cause nearly any.
            raise damaged() from None
        expect(isinstance(value, kind))
        return value

    def skip(self, count: int) -> None:
        for _ in range(count):
            self.load()
