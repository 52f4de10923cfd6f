"""This module has Wilson score intervals, for one rate and for the difference between two on the same deals."""

from math import sqrt
from statistics import NormalDist

from kingsley.game.errors import number_between

DEFAULT_CONFIDENCE = 0.95


def checked_confidence(confidence: object) -> float:
    return number_between("confidence", confidence, 0, 1, "a fraction between 0 and 1, such as 0.95")


def wilson_low(wins: float, deals: int, confidence: float) -> float:
    """Return the lower limit of the two-sided interval."""
    if wins == 0:
        return 0.0
    z = -NormalDist().inv_cdf((1 - confidence) / 2)
    return (wins + z * z / 2 - z * sqrt(wins * (deals - wins) / deals + z * z / 4)) / (deals + z * z)


def wilson_high(wins: float, deals: int, confidence: float) -> float:
    return 1 - wilson_low(deals - wins, deals, confidence)


def paired_low(both: int, only_first: int, only_second: int, neither: int, confidence: float) -> float:
    """Return the lower limit for the first rate less the second: method 10 of Newcombe, Statistics in Medicine 17,
    2635.
    """
    deals = both + only_first + only_second + neither
    first = both + only_first
    second = both + only_second
    below = first / deals - wilson_low(first, deals, confidence)
    above = wilson_high(second, deals, confidence) - second / deals
    agreement = both * neither - only_first * only_second
    corrected = max(agreement - deals / 2, 0) if agreement > 0 else agreement
    correlation = corrected and corrected / sqrt(first * (deals - first) * second * (deals - second))
    return max(-1.0, (first - second) / deals - sqrt(below**2 - 2 * correlation * below * above + above**2))
