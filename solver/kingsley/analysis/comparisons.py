"""This module has two players, or two sets of rules, on the same deals."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from kingsley.analysis import samples
from kingsley.analysis.batches import batch_from
from kingsley.analysis.intervals import DEFAULT_CONFIDENCE, paired_low
from kingsley.analysis.lineups import PlayerChoice, as_list, entrants, require_player
from kingsley.analysis.outputs import FileName
from kingsley.analysis.rates import LOSS, OPEN, WIN, Rate
from kingsley.game.drawn import DrawnInNotebooks
from kingsley.game.errors import InputError
from kingsley.game.position import Position
from kingsley.game.variant import find_variant
from kingsley.solving.budget import DEFAULT_MEMORY


@dataclass(frozen=True)
class Comparison(DrawnInNotebooks):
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
    deals: int = samples.DEALS,
    first_seed: int | str = samples.FIRST_SEED,
    seeds: Iterable[int | str] | None = None,
    positions: Iterable[Position] | None = None,
    game: str = samples.GAME,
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
    details: bool = False,
) -> Comparison:
    """Say by how much two win rates on the same deals differ. Either `rules` or `player` is a list of two.

    The other options are those of `rate`. With two rules, `positions` are played under each in place of their own.
    """
    options = dict(locals())
    names: list = [None] if rules is None else as_list(rules)
    players = as_list(player)
    if sorted([len(names), len(players)]) != [1, 2]:
        raise InputError("compare takes two rules and one player, or two players and one set of rules")
    for each in players:
        require_player(each)
    variant, sample = samples.chosen(options, None if names[1:] else names[0])
    variants = [find_variant(variant.game.name, name) for name in names] if names[1:] else [variant]
    batch = batch_from(sample, options)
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
