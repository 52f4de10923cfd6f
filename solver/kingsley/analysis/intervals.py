"""Wilson score intervals."""

from math import sqrt
from statistics import NormalDist

from kingsley.game.errors import InputError

DEFAULT_CONFIDENCE = 0.95


def require_confidence(confidence: object) -> None:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise InputError(f"confidence must be a fraction between 0 and 1, such as 0.95, not {confidence!r}")


def wilson_low(wins: int, deals: int, confidence: float) -> float:
    """The lower limit of the two-sided interval."""
    if wins == 0:
        return 0.0
    z = -NormalDist().inv_cdf((1 - confidence) / 2)
    return (wins + z * z / 2 - z * sqrt(wins * (deals - wins) / deals + z * z / 4)) / (deals + z * z)


def wilson_high(wins: int, deals: int, confidence: float) -> float:
    return 1 - wilson_low(deals - wins, deals, confidence)
