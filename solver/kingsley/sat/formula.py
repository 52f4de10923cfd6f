"""This module has clauses, and small whole numbers written in them."""

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

Literal = int  # A variable's number, or its negative for "not".
Number = list[Literal]  # In unary: "at least 1", "at least 2", and so on.

TRUE: Literal = 1
FALSE: Literal = -TRUE


def constant(value: int) -> Number:
    return [TRUE] * value


def at_least(number: Number, value: int) -> Literal:
    return TRUE if value <= 0 else number[value - 1] if value <= len(number) else FALSE


def plus_one(number: Number) -> Number:
    return [TRUE, *number]


def _values(number: Number) -> range:
    return range(number.count(TRUE), len(number) + 1)


class Formula:
    """It hands each clause on as it is made, since a million lists would take more memory than the solver does."""

    def __init__(self, take_clause: Callable[[Sequence[Literal]], object]) -> None:
        self._take_clause = take_clause
        self.variables = TRUE
        take_clause([TRUE])

    def require(self, *one_of: Literal) -> None:
        if TRUE not in one_of:
            self._take_clause([literal for literal in one_of if literal != FALSE] if FALSE in one_of else one_of)

    def new_flag(self) -> Literal:
        self.variables += 1
        return self.variables

    def new_number(self, most: int, least: int = 0) -> Number:
        unknown = [self.new_flag() for _ in range(least, most)]
        for lower, higher in pairwise(unknown):
            self.require(lower, -higher)
        return constant(least) + unknown

    def all_of(self, literals: Sequence[Literal]) -> Literal:
        flag = self.new_flag()
        self.require(flag, *(-literal for literal in literals))
        for literal in literals:
            self.require(-flag, literal)
        return flag

    def require_at_most(self, small: Number, large: Number, unless: Literal = FALSE, given: Literal = TRUE) -> None:
        for value, literal in enumerate(small, 1):
            self.require(unless, -given, -literal, at_least(large, value))

    def require_equal(self, one: Number, other: Number, unless: Literal = FALSE, given: Literal = TRUE) -> None:
        self.require_at_most(one, other, unless, given)
        self.require_at_most(other, one, unless, given)

    def less_one_if(self, flag: Literal, number: Number) -> Number:
        rest = self.new_number(len(number))
        self.require_sum(rest, [flag], number)
        return rest

    def require_sum(self, one: Number, other: Number, total: Number) -> None:
        for i in _values(one):
            for j in _values(other):
                self.require(-at_least(one, i), -at_least(other, j), at_least(total, i + j))
                self.require(at_least(one, i + 1), at_least(other, j + 1), -at_least(total, i + j + 1))

    def total(self, numbers: Iterable[Number], most: int = sys.maxsize) -> Number:
        """Return their sum, which is required to be at most `most`."""
        numbers = list(numbers)
        known = sum(number.count(TRUE) for number in numbers)
        unknown = ([literal for literal in number if literal not in (TRUE, FALSE)] for number in numbers)
        return constant(known) + self._total_by_halves(list(filter(None, unknown)), most - known)

    def _total_by_halves(self, numbers: list[Number], most: int) -> Number:
        if len(numbers) <= 1:
            number = numbers[0] if numbers else []
            self.require(-at_least(number, most + 1))
            return number
        middle = len(numbers) // 2
        one = self._total_by_halves(numbers[:middle], most)
        other = self._total_by_halves(numbers[middle:], most)
        total = self.new_number(min(most, len(one) + len(other)))
        self.require_sum(one, other, total)
        return total
