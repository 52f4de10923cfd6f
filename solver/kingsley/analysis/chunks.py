"""Deals travel to other processes in chunks, since a task costs far more than a quick deal.

A worker hands back what it has not begun within a slice of time. So slow deals spread over the workers, and the size of
chunks follows the pace of the last.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from kingsley.analysis.samples import Deal
from kingsley.solving.results import DealResult

POLL_SECONDS = 0.01
_SLICE_SECONDS = 0.25
_CHUNKS_PER_JOB = 2  # One is in play, and one hides the round trip.

Outcomes = list[tuple[str, int]]  # These are the verdict and the nodes of a chunk's first deals.


class ChunkedWorkers:
    """A subclass says how a chunk reaches a worker. It gets a future back, of whatever library it uses."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._deals: deque[Deal] = deque()
        self._chunks: dict[Any, list[Deal]] = {}
        self._chunk_size = 1

    def submit(self, deals: Iterable[Deal]) -> None:
        self._deals.extend(deals)

    def collect(self, timeout: float) -> list[DealResult]:
        results: list[DealResult] = []
        deadline = time.monotonic() + timeout
        while True:
            for future in [future for future in self._chunks if future.done()]:
                results += self._receive(future)
            self._send_chunks()
            if not self._chunks or time.monotonic() >= deadline:
                return results
            time.sleep(POLL_SECONDS)

    def _begin_chunk(self, deals: list[Deal]) -> Any:
        raise NotImplementedError

    def _outcomes_of(self, future: Any) -> Outcomes | None:
        """Return the result of a future that is done, or None if it has to be waited for after all."""
        raise NotImplementedError

    def _send_chunks(self) -> None:
        wanted = _CHUNKS_PER_JOB * self.jobs
        while self._deals and len(self._chunks) < wanted:
            size = max(1, min(self._chunk_size, len(self._deals) // wanted))
            deals = [self._deals.popleft() for _ in range(size)]
            self._chunks[self._begin_chunk(deals)] = deals

    def _receive(self, future: Any) -> list[DealResult]:
        if (outcomes := self._outcomes_of(future)) is None:
            return []
        deals = self._chunks.pop(future)
        unplayed = deals[len(outcomes) :]
        self._deals.extendleft(reversed(unplayed))
        self._chunk_size = len(outcomes) * (1 if unplayed else 2)
        return [DealResult(deal.number, *outcome) for deal, outcome in zip(deals, outcomes, strict=False)]


def play_slice(play: Callable[[Deal], DealResult], deals: list[Deal]) -> Outcomes:
    """Play as many of the deals as can be begun in one slice. This runs on a worker."""
    outcomes = []
    deadline = time.monotonic() + _SLICE_SECONDS
    for deal in deals:
        result = play(deal)
        outcomes.append((result.verdict, result.nodes))
        if time.monotonic() > deadline:
            break
    return outcomes
