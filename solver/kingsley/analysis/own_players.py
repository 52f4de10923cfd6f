"""This module has a user's function play a batch: in the caller's thread, or as copies in other processes.

Copies give the same results only while no game changes the function. So it is pickled again after every game, and the
first change sends the rest of the batch back to the original.
"""

import logging
import pickle
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from kingsley.analysis.rates import Series
from kingsley.analysis.samples import Deal
from kingsley.analysis.workers import Workers
from kingsley.game.dealing import seeded_position
from kingsley.game.errors import InputError
from kingsley.game.variant import Variant, find_variant
from kingsley.solving.playing.players import OwnPlayer, play_out
from kingsley.solving.results import DealResult

_KEEPS_A_STATE = "it keeps a state, or draws from a shared random generator"


class Unshareable(Exception):
    """Copies of a function would not play as it does. The message says why."""


def _play(variant: Variant, function: OwnPlayer, deal: Deal) -> DealResult:
    where = f"position {deal.number}" if deal.position else f"seed {deal.seed}"
    return DealResult(deal.number, *play_out(function, deal.position or seeded_position(variant, deal.seed), where))


class InTurn:
    """The function plays in the caller's thread, one deal after another."""

    jobs = 1

    def __init__(self, variant: Variant, function: OwnPlayer) -> None:
        self._variant = variant
        self._function = function
        self._deals: deque[Deal] = deque()

    def start(self) -> None:
        pass

    def submit(self, deals: Iterable[Deal]) -> None:
        self._deals.extend(deals)

    def collect(self, timeout: float) -> list[DealResult]:
        return [_play(self._variant, self._function, self._deals.popleft())]

    def close(self) -> None:
        pass


class PackedPlayer(NamedTuple):
    game: str
    rules: str
    pickled_function: bytes


class InProcesses(InTurn):
    """The function plays its first deal itself, and copies play the others.

    Their results are given out in order. So whenever the copies fail, no game so far has changed the function, and it
    can go on by itself. An error of its own then comes again, with its real traceback.
    """

    def __init__(
        self, series: Series, function: OwnPlayer, new_workers: Callable[[PackedPlayer], Workers], may_play_alone: bool
    ) -> None:
        super().__init__(series.variant, function)
        self._name = series.player
        self._new_workers = new_workers
        self._may_play_alone = may_play_alone
        self._is_alone = False
        self._copies: Workers | None = None
        self._early_results: dict[int, DealResult] = {}

    def submit(self, deals: Iterable[Deal]) -> None:
        deals = list(deals)
        super().submit(deals)
        if self._copies:
            self._copies.submit(deals)

    def collect(self, timeout: float) -> list[DealResult]:
        if self._is_alone:
            return super().collect(timeout)
        if self._copies is None:
            return self._play_first_deal()
        try:
            self._early_results.update((result.seed, result) for result in self._copies.collect(timeout))
        except Exception as error:
            if not self._may_play_alone and not isinstance(error, Unshareable):
                raise
            self._go_on_alone(error)
        self.jobs = self._copies.jobs if self._copies else 1
        results = []
        while self._deals and self._deals[0].number in self._early_results:
            results.append(self._early_results.pop(self._deals.popleft().number))
        return results

    def close(self) -> None:
        if self._copies:
            self._copies.close()
            self._copies = None

    def _play_first_deal(self) -> list[DealResult]:
        """Most states show here, before any process is started."""
        results = []
        try:
            pickled, generators = _pickled(self._function), _shared_generators()
            results = super().collect(0)
            if (_pickled(self._function), _shared_generators()) != (pickled, generators):
                raise Unshareable(_KEEPS_A_STATE)
        except Unshareable as error:
            self._go_on_alone(error)
            return results
        self._copies = self._new_workers(PackedPlayer(*self._variant.names, pickled))
        self._copies.start()
        self._copies.submit(self._deals)
        return results

    def _go_on_alone(self, error: Exception) -> None:
        cause = str(error) if isinstance(error, Unshareable) else f"a copy of it failed with {type(error).__name__}"
        if not self._may_play_alone:
            raise InputError(f"the function {self._name} cannot use a scheduler, because {cause}") from error
        logging.getLogger("kingsley").warning(
            "The function %s plays one deal at a time, because %s.", self._name, cause
        )
        self.close()
        self._is_alone = True


class UnpackedPlayer:
    """This is a copy of the function. It raises Unshareable in place of the result of a game that has changed it."""

    def __init__(self, packed: PackedPlayer, has_process_to_itself: bool) -> None:
        self._variant = find_variant(packed.game, packed.rules)
        try:
            self._function = pickle.loads(packed.pickled_function)
        except Exception as error:  # Unpickling runs the user's code, which may raise anything.
            raise Unshareable(f"another process cannot load it: {error!r}") from None
        self._has_process_to_itself = has_process_to_itself
        self._first_state = self._state()

    def play(self, deal: Deal) -> DealResult:
        result = _play(self._variant, self._function, deal)
        if self._state() != self._first_state:
            raise Unshareable(_KEEPS_A_STATE)
        return result

    def _state(self) -> tuple[bytes, bytes]:
        # In a worker of Dask, other threads draw from the shared generators too.
        return _pickled(self._function), _shared_generators() if self._has_process_to_itself else b""


def _pickled(function: OwnPlayer) -> bytes:
    """Pickle the function with the code and the globals that it uses from its own module.

    A plain pickle would have only its name. That would hide a state in the module, which a worker may not even have.
    """
    import cloudpickle  # Late, since few batches need it.

    inner = function
    while isinstance(inner, partial):
        inner = inner.func
    module = sys.modules.get(getattr(inner, "__module__", ""))
    is_ours_to_register = module is not None and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    try:
        if is_ours_to_register:
            cloudpickle.register_pickle_by_value(module)
        return cloudpickle.dumps(function)
    except Exception as error:  # Pickling runs the user's code too.
        raise Unshareable(f"it cannot be pickled: {error}") from None
    finally:
        if is_ours_to_register:
            cloudpickle.unregister_pickle_by_value(module)


def _shared_generators() -> bytes:
    """Return the states behind `random.random` and `numpy.random.random`."""
    import numpy as np  # Late, since it would slow every command.

    return pickle.dumps((random.getstate(), np.random.get_state(legacy=False)))
