"""Winnable deals that are easy, medium or hard for someone who cannot see the stock.

A deal's measure is how many cards the greedy player is left with, over several games. Its grade says where that lies
among the deals of the same game and rules.
"""

from collections.abc import Iterator
from itertools import islice

from kingsley.game.dealing import MAX_SEED, parse_seed, seeded_position
from kingsley.game.errors import InputError, whole_number
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.variant import Variant, find_variant
from kingsley.game.words import listed, quoted
from kingsley.solving.budget import Budget
from kingsley.solving.engine import Engine, borrowed_engine
from kingsley.solving.results import DEFAULT_FINDS, GRADES, WINNABLE

_GAMES_A_DEAL = 16
_REFERENCE_SEEDS = range(9_000_001, 9_000_201)
_PERCENTILES = dict(zip(GRADES, [(0, 10), (45, 55), (90, 100)], strict=True))
_LOOK = Budget(max_nodes=200_000)  # Another deal costs less than a longer search.
_PATIENCE = 10_000  # Seeds in a row.

_reference_measures: dict[Variant, list[int]] = {}


def find(
    grade: str = "medium",
    count: int = DEFAULT_FINDS,
    first_seed: int | str = 1,
    game: str = DEFAULT_GAME,
    rules: str | None = None,
) -> list[int]:
    """The seeds of `count` winnable deals that are "easy", "medium" or "hard" with the stock unseen, in order."""
    variant, first, count = find_variant(game, rules), parse_seed(first_seed), whole_number("count", count, least=1)
    with borrowed_engine(variant, Budget()) as engine:
        return list(islice(graded_seeds(engine, grade, first), count))


def graded_seeds(engine: Engine, grade: str, first_seed: int) -> Iterator[int]:
    """It ends only by raising InputError."""
    if grade not in GRADES:
        raise InputError(f"the grade must be {listed(GRADES, 'or')}, not {quoted(grade)}")
    variant = engine.variant

    def measure(seed: int) -> int:
        engine.check_in("Looking for a deal")
        return engine.greedy.cards_left(seeded_position(variant, seed), _GAMES_A_DEAL)

    if variant not in _reference_measures:
        _reference_measures[variant] = sorted(map(measure, _REFERENCE_SEEDS))
    reference, (low, high) = _reference_measures[variant], _PERCENTILES[grade]
    least = reference[len(reference) * low // 100] if low else 0
    most = reference[len(reference) * high // 100] if high < 100 else float("inf")
    last_found = first_seed - 1
    for seed in range(first_seed, MAX_SEED + 1):
        if least <= measure(seed) <= most and engine.decide(seeded_position(variant, seed), _LOOK).verdict == WINNABLE:
            yield (last_found := seed)
        elif seed - last_found >= _PATIENCE:
            raise InputError(
                f"found no winnable {grade} deal among seeds {last_found + 1} to {seed}: try an easier grade or rules"
            )
    raise InputError(f"found no more winnable {grade} deals before the seeds ran out: begin at a lower one")
