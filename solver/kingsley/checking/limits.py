"""A limit on a search's states also bounds its memory. Unlike a limit on time, it ends alike on every machine."""

from collections.abc import Callable


class LimitReached(Exception):
    pass


class StateLimit:
    """A search calls it for each new state. It raises LimitReached after this many, or once `gives_up` says so."""

    def __init__(self, states: int, gives_up: Callable[[], bool] = lambda: False) -> None:
        self._states_left = states
        self._gives_up = gives_up

    def __call__(self) -> None:
        self._states_left -= 1
        if self._states_left < 0 or self._gives_up():
            raise LimitReached
