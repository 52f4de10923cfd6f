"""A limit on a search's states, which also bounds its memory. Unlike one on time, it ends alike on every machine."""

from collections.abc import Callable


class OutOfPatience(Exception):
    pass


class Patience:
    """A `check_in` that raises OutOfPatience after so many calls, or once `gives_up` says so."""

    def __init__(self, states: int, gives_up: Callable[[], bool] = lambda: False) -> None:
        self._states_left, self._gives_up = states, gives_up

    def __call__(self) -> None:
        self._states_left -= 1
        if self._states_left < 0 or self._gives_up():
            raise OutOfPatience
