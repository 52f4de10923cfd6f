"""This module gives the chance of winning in whole positions, for someone who goes on as the expert would."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from statistics import fmean

import numpy as np

from kingsley.game.cards import UNSEEN
from kingsley.game.errors import InputError
from kingsley.game.position import Position, unseen_ranks
from kingsley.game.unseen import check_any_unseen, guessed, with_certain_cards
from kingsley.game.words import quoted
from kingsley.solving.budget import Budget
from kingsley.solving.engine import borrowed_engine
from kingsley.solving.playing.strategies import Expert

WASTE_GUESSES = 4
_LEAST_CHANCE = 0.001  # An estimate never claims to be certain.


def chances(positions: Iterable[Position]) -> np.ndarray:
    """Return the expert's chance of winning each position, from 0 to 1. It never uses the order of a stock."""
    if not isinstance(positions, Iterable) or isinstance(positions, str | bytes | Mapping):
        raise InputError(f"positions must be a list, or any other iterable, not {quoted(positions)}")
    found: list[float] = []
    for variant, group in groupby(_checked(positions), lambda position: position.variant):
        with borrowed_engine(variant, Budget()) as engine:
            found += (_chance(engine.master, position.hidden()) for position in group)
    return np.array(found, float)


def _checked(positions: Iterable[Position]) -> Iterator[Position]:
    for number, position in enumerate(positions, 1):
        try:
            check_any_unseen(position)
        except InputError as error:
            raise InputError(f"position {number}: {error}") from None
        yield position


def shown_chance(expert: Expert, position: Position) -> float:
    """Return the one figure that a hint and a review's chart both show for this position."""
    chance = _chance(expert, position)
    return as_shown(chance) if with_certain_cards(position).has_unseen_cards else chance


def as_shown(chance: float) -> float:
    return min(max(round(chance, 3), _LEAST_CHANCE), 1 - _LEAST_CHANCE)


def _chance(expert: Expert, position: Position) -> float:
    if position.is_won:
        return 1.0
    outcomes, weights = zip(*_ways_to_be_dealt(position), strict=True)
    return fmean((_mean_over_guesses(expert, outcome) for outcome in outcomes), weights)


def _ways_to_be_dealt(position: Position) -> Iterator[tuple[Position, int]]:
    """If a move has dealt an unseen card face up, yield the position with each rank there, and that rank's copies."""
    if (UNSEEN,) in position.tableau:
        pile = position.tableau.index((UNSEEN,))
        for rank, copies in unseen_ranks(position).items():
            yield replace(position, tableau=(*position.tableau[:pile], (rank,), *position.tableau[pile + 1 :])), copies
    elif UNSEEN in position.waste[-1:]:
        for rank, copies in unseen_ranks(position).items():
            yield replace(position, waste=(*position.waste[:-1], rank)), copies
    else:
        yield position, 1


def _mean_over_guesses(expert: Expert, position: Position) -> float:
    """The expert needs every card but those of the stock, so any others are guessed."""
    has_others = UNSEEN in position.waste or (UNSEEN,) in position.tableau
    return fmean(expert.chance(guessed(position, number)) for number in range(WASTE_GUESSES if has_others else 1))
