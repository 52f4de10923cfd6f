"""This module finds winnable deals that are easy, medium or hard for someone who cannot see the stock.

A deal's measure is how many cards the greedy player is left with, over several games. Its grade says where that lies
among the deals of the same game and rules.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

from kingsley.game.dealing import parse_seed, seeded_position
from kingsley.game.errors import InputError, whole_number
from kingsley.game.language import tr, translatable
from kingsley.game.position import MAX_SEED, Position
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.validation import check_all_seen, check_position
from kingsley.game.variant import Variant, find_variant
from kingsley.game.words import listed, quoted
from kingsley.solving.budget import DEFAULT_MEMORY, deciding_budget
from kingsley.solving.engine import Engine, borrowed_engine
from kingsley.solving.results import DEFAULT_FINDS, GRADES, WINNABLE

_GAMES_A_DEAL = 16
_REFERENCE_SEEDS = range(9_000_001, 9_000_201)
_PERCENTILES = dict(zip(GRADES, [(0, 10), (45, 55), (90, 100)], strict=True))
_MAX_SEEDS_WITHOUT_FIND = 10_000


@dataclass(frozen=True)
class Grade:
    verdict: str
    percentile: int  # This many deals in a hundred are easier.
    grade: str | None  # None between the grades, and for a deal that is not known to be winnable.

    @property
    def level(self) -> str | None:
        """Return the word that the page shows, for any deal that is known to be winnable."""
        return level_of(self.percentile, self.grade) if self.verdict == WINNABLE else None

    def to_json(self) -> dict[str, Any]:
        """Return the record that `grade --json` prints. A position has no seed: the command fills that in."""
        return {"seed": None} | asdict(self) | {"level": self.level}


def level_of(percentile: int, band: str | None) -> str:
    """Name a deal's difficulty in English, also between the grades."""
    return band or (translatable("fairly hard") if percentile > 50 else translatable("fairly easy"))


_reference_measures: dict[Variant, list[int]] = {}


def find(
    grade: str = "medium",
    count: int = DEFAULT_FINDS,
    first_seed: int | str = 1,
    game: str = DEFAULT_GAME,
    rules: str | None = None,
) -> list[int]:
    """The seeds of `count` winnable deals that are "easy", "medium" or "hard" with the stock unseen, in order."""
    variant = find_variant(game, rules)
    first = parse_seed(first_seed)
    count = whole_number("count", count, least=1)
    with borrowed_engine(variant, deciding_budget()) as engine:
        return list(islice(graded_seeds(engine, grade, first), count))


def grade(
    position: Position,
    *,
    method: str | None = None,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Grade:
    """Say whether a deal can be won, and how hard it is with the stock unseen. The options are those of `solve`."""
    check_position(position)
    check_all_seen(position)
    with borrowed_engine(position.variant, deciding_budget(method, max_nodes, time_limit, memory)) as engine:
        return grade_by(engine, position)


def grade_by(engine: Engine, position: Position) -> Grade:
    verdict = engine.decide(position).verdict
    percentile, band = difficulty(engine, position)
    return Grade(verdict, percentile, band if verdict == WINNABLE else None)


def difficulty(engine: Engine, position: Position) -> tuple[int, str | None]:
    """Return the percentile, and the grade that the deal has if it is winnable."""
    reference = _reference(engine)
    measure = _measure(engine, position)
    band = next((each for each in GRADES if _is_within(each, reference, measure)), None)
    return 100 * bisect_left(reference, measure) // len(reference), band


def _measure(engine: Engine, position: Position) -> int:
    engine.check_in(translatable("Grading deals"))
    return engine.greedy.cards_left(position, _GAMES_A_DEAL)


def _reference(engine: Engine) -> list[int]:
    if (variant := engine.variant) not in _reference_measures:
        deals = (seeded_position(variant, seed) for seed in _REFERENCE_SEEDS)
        _reference_measures[variant] = sorted(_measure(engine, each) for each in deals)
    return _reference_measures[variant]


def _is_within(band: str, reference: list[int], measure: int) -> bool:
    low, high = (len(reference) * percentile // 100 for percentile in _PERCENTILES[band])
    is_hard_enough = low == 0 or reference[low] <= measure
    is_easy_enough = high == len(reference) or measure <= reference[high]
    return is_hard_enough and is_easy_enough


def graded_seeds(engine: Engine, grade: str, first_seed: int) -> Iterator[int]:
    """Yield the seeds of winnable deals of this grade, in order. This ends only by raising InputError."""
    if grade not in GRADES:
        raise InputError(f"the grade must be {listed(GRADES, 'or')}, not {quoted(grade)}")
    reference = _reference(engine)
    last_found = first_seed - 1
    for seed in range(first_seed, MAX_SEED + 1):
        position = seeded_position(engine.variant, seed)
        is_graded = _is_within(grade, reference, _measure(engine, position))
        if is_graded and engine.decide(position, deciding_budget()).verdict == WINNABLE:
            last_found = seed
            yield seed
        elif seed - last_found >= _MAX_SEEDS_WITHOUT_FIND:
            raise InputError(
                tr(
                    "found no winnable deal of that grade among seeds {first} to {last}: try an easier grade or rules",
                    first=last_found + 1,
                    last=seed,
                )
            )
    raise InputError(f"found no more winnable {grade} deals before the seeds ran out: begin at a lower one")
