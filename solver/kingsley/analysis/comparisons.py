"""This module has two players, or two sets of rules, on the same seeds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from kingsley.analysis.batches import Batch
from kingsley.analysis.intervals import DEFAULT_CONFIDENCE, paired_low
from kingsley.analysis.lineups import PlayerChoice, as_list, entrants, require_player
from kingsley.analysis.outputs import FileName
from kingsley.analysis.rates import DEFAULT_DEALS, LOSS, OPEN, WIN, Rate
from kingsley.analysis.samples import seeded
from kingsley.game.errors import InputError
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import find_variant
from kingsley.solving.budget import DEFAULT_MEMORY, deciding_budget


@dataclass(frozen=True)
class Comparison:
    first: Rate
    second: Rate
    deals: int
    only_first: int  # Won by the first and lost by the second.
    only_second: int
    undecided: int  # For either.
    difference: float  # The first's share won, less the second's.
    low: float  # With every undecided deal counted as lost by the first, and as won by the second.
    high: float  # The other way round.

    def to_json(self) -> dict[str, object]:
        """Return the record that `--json` prints."""
        return vars(self) | {"first": self.first.to_json(), "second": self.second.to_json()}


def compare(
    *,
    rules: str | Iterable[str] | None = None,
    player: PlayerChoice | Iterable[PlayerChoice] = "solver",
    deals: int = DEFAULT_DEALS,
    first_seed: int | str = 1,
    game: str = DEFAULT_GAME,
    jobs: int | None = None,
    method: str | None = None,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    confidence: float = DEFAULT_CONFIDENCE,
    csv: FileName | None = None,
    db: FileName | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Comparison:
    """Say by how much two win rates on the same seeds differ. Either `rules` or `player` is a list of two.

    The other options are those of `rate`.
    """
    names: list = [None] if rules is None else as_list(rules)
    variants = [find_variant(game, name) for name in names]
    players = as_list(player)
    if sorted([len(variants), len(players)]) != [1, 2]:
        raise InputError("compare takes two rules and one player, or two players and one set of rules")
    for each in players:
        require_player(each)
    budget = deciding_budget(method, max_nodes, time_limit, memory)
    batch = Batch(seeded(first_seed, deals), budget, jobs, confidence, csv, db, scheduler, progress)
    one, other = batch.run([each for variant in variants for each in entrants(variant, players)], keeps_outcomes=True)
    return comparison_of(batch.rate(one), batch.rate(other), Counter(zip(one.outcomes, other.outcomes, strict=True)))


def comparison_of(first: Rate, second: Rate, pairs: Counter[tuple[int, int]]) -> Comparison:
    """`pairs` counts the deals by their two outcomes."""
    swapped = Counter({(other, one): count for (one, other), count in pairs.items()})
    return Comparison(
        first,
        second,
        first.deals,
        only_first=pairs[WIN, LOSS],
        only_second=pairs[LOSS, WIN],
        undecided=sum(count for outcomes, count in pairs.items() if OPEN in outcomes),
        difference=(first.won - second.won) / first.deals,
        low=_least_lead(pairs, first.confidence),
        high=-_least_lead(swapped, first.confidence),
    )


def _least_lead(pairs: Counter[tuple[int, int]], confidence: float) -> float:
    wins: Counter[tuple[bool, bool]] = Counter()
    for (one, other), count in pairs.items():
        wins[one == WIN, other != LOSS] += count
    return paired_low(wins[True, True], wins[True, False], wins[False, True], wins[False, False], confidence)
