"""Numbers in clauses against numbers in Python."""

from itertools import product

from pysat.solvers import Cadical300

from kingsley.sat.formula import Formula, at_least, constant


def equal_to(number, value):
    return [at_least(number, value), -at_least(number, value + 1)]


def test_a_total_is_the_sum_and_no_more_than_its_limit():
    for most in range(1, 9):
        with Cadical300() as solver:
            formula = Formula(solver.add_clause)
            parts = [formula.new_number(2), formula.new_number(3, least=1), formula.new_number(1)]
            total = formula.total([*parts, constant(1), constant(0)], most)
            for values in product(range(3), range(1, 4), range(2)):
                given = [fact for part, value in zip(parts, values, strict=True) for fact in equal_to(part, value)]
                possible = [value for value in range(9) if solver.solve(given + equal_to(total, value))]
                assert possible == [sum(values) + 1] * (sum(values) + 1 <= most)


def test_a_comparison_holds_unless_it_is_excused():
    with Cadical300() as solver:
        formula = Formula(solver.add_clause)
        small, large, excuse = formula.new_number(3), formula.new_number(2), formula.new_flag()
        formula.require_at_most(small, large, unless=excuse)
        for one, other, sign in product(range(4), range(3), (1, -1)):
            holds = solver.solve([*equal_to(small, one), *equal_to(large, other), sign * excuse])
            assert holds == (one <= other or sign > 0)
