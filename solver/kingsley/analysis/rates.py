"""This module has a win rate, and the running count that leads to one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kingsley.analysis.intervals import wilson_high, wilson_low
from kingsley.game.drawn import DrawnInNotebooks
from kingsley.game.variant import Variant, find_variant
from kingsley.solving.results import LOST, UNDECIDED, UNWINNABLE, WINNABLE, WON, DealResult

DEFAULT_DEALS = 1000
VERDICTS = (WINNABLE, UNWINNABLE, UNDECIDED, WON, LOST)
WIN, LOSS, OPEN = range(3)
_OUTCOMES = {WINNABLE: WIN, WON: WIN, UNWINNABLE: LOSS, LOST: LOSS, UNDECIDED: OPEN}


class Series(NamedTuple):
    """Results may be counted together only if they share all of this."""

    game: str
    rules: str
    player: str

    @property
    def variant(self) -> Variant:
        return find_variant(self.game, self.rules)


@dataclass(frozen=True)
class Rate(DrawnInNotebooks):
    """It says how one player did on some deals, which are usually the consecutive seeds from `first_seed`."""

    game: str
    rules: str
    player: str
    first_seed: int | None  # None for given positions, and for seeds that form no range.
    deals: int
    won: int
    lost: int
    undecided: int
    low: float  # Wilson's lower limit, with every undecided deal counted as lost.
    high: float  # Wilson's upper limit, with every undecided deal counted as won.
    confidence: float
    nodes: int
    seconds: float  # On the clock, without compiling.
    unconfirmed: int = 0  # In a report, how many of `lost` version 1.0.0 stored and nothing has proved again.
    results: list[dict[str, Any]] | None = field(default=None, repr=False, compare=False)  # Only with `details`.
    scattered_seeds: tuple[int, ...] = field(default=(), repr=False)

    @property
    def share(self) -> float:
        """Return the share of the deals that were won. Undecided deals could raise it."""
        return self.won / self.deals

    @property
    def seeds(self) -> Sequence[int]:
        if self.first_seed is None:
            return self.scattered_seeds or range(0)
        return range(self.first_seed, self.first_seed + self.deals)

    def to_json(self) -> dict[str, object]:
        """Return the record that `--json` prints."""
        left_out = ["results", "scattered_seeds", *["unconfirmed"] * (not self.unconfirmed)]
        record = {name: value for name, value in vars(self).items() if name not in left_out}
        return record | {"first_seed": self.first_seed and str(self.first_seed)}


def series_of(rate: Rate) -> Series:
    return Series(rate.game, rate.rules, rate.player)


class Tally:
    """It adds up the results of consecutive seeds or, without a first seed, of deals that are numbered from 1."""

    def __init__(
        self, series: Series, first_seed: int | None, keeps_outcomes: bool = False, keeps_results: bool = False
    ) -> None:
        self.series = series
        self.first_seed = first_seed
        self._keeps_outcomes = keeps_outcomes
        self._keeps_results = keeps_results
        self.start = self.next_seed = first_seed or 1
        self.outcomes = bytearray()
        self.results: list[DealResult] = []
        self.verdicts = dict.fromkeys(VERDICTS, 0)
        self.nodes = 0
        self.seconds = 0.0

    @property
    def deals(self) -> int:
        return self.next_seed - self.start

    @property
    def seeds(self) -> range:
        return range(self.start, self.next_seed)

    def add(self, results: Iterable[DealResult]) -> None:
        for result in results:
            self.verdicts[result.verdict] += 1
            self.nodes += result.nodes
            self.next_seed += 1
            if self._keeps_outcomes:
                self.outcomes.append(_OUTCOMES[result.verdict])
            if self._keeps_results:
                self.results.append(result)

    def rate(self, confidence: float) -> Rate:
        won = self.verdicts[WINNABLE] + self.verdicts[WON]
        undecided = self.verdicts[UNDECIDED]
        return Rate(
            *self.series,
            first_seed=self.first_seed,
            deals=self.deals,
            won=won,
            lost=self.verdicts[UNWINNABLE] + self.verdicts[LOST],
            undecided=undecided,
            low=wilson_low(won, self.deals, confidence),
            high=wilson_high(won + undecided, self.deals, confidence),
            confidence=confidence,
            nodes=self.nodes,
            seconds=round(self.seconds, 3),
        )
