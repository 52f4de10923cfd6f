"""A user's function is Python, so only processes let it use several cores.

loky starts them without running the user's script again, which therefore needs no `if __name__ == "__main__"`.
"""

import signal
from concurrent.futures import Future
from functools import cache

from loky import ProcessPoolExecutor

from kingsley.analysis.chunks import ChunkedWorkers, Outcomes, play_slice
from kingsley.analysis.own_players import PackedPlayer, UnpackedPlayer
from kingsley.analysis.samples import Deal

_IDLE_SECONDS = 10  # A process ends after this long without work, as when its parent has been killed.
# Libraries for arrays would each start a thread for every core, in every process.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class ProcessPool(ChunkedWorkers):
    def __init__(self, jobs: int, player: PackedPlayer) -> None:
        super().__init__(jobs)
        self._pool = ProcessPoolExecutor(
            jobs, timeout=_IDLE_SECONDS, initializer=_begin, initargs=(player,), env=_ONE_THREAD
        )

    def start(self) -> None:
        pass

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)

    def _begin_chunk(self, deals: list[Deal]) -> Future[Outcomes]:
        return self._pool.submit(_play_chunk, deals)

    def _outcomes_of(self, future: Future[Outcomes]) -> Outcomes:
        return future.result()


# The rest runs in the other processes.

_packed: list[PackedPlayer] = []


def _begin(player: PackedPlayer) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to hear.
    _packed.append(player)


@cache
def _player() -> UnpackedPlayer:
    """It is unpacked within a task, so that the parent learns the cause of a failure."""
    return UnpackedPlayer(_packed[0], has_process_to_itself=True)


def _play_chunk(deals: list[Deal]) -> Outcomes:
    return play_slice(_player().play, deals)
