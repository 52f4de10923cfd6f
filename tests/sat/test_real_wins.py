"""Every clause holds for every won game: the facts of a real winning line never contradict the formula."""

import random
from itertools import combinations, islice
from typing import NamedTuple

import pytest
from pysat.solvers import Cadical300

import kingsley
from endings import deep_endings
from kingsley.game.moves import RESERVE, STOCK, TABLEAU, TURN, WASTE
from kingsley.game.position import position_on, table_of
from kingsley.game.verification import parse_moves
from kingsley.sat.formula import Formula, at_least
from kingsley.sat.model import Link, Model
from kingsley.sat.sharing import ALL_RANKS, counts_of
from naive import late_positions
from sample_games import SAT_SETUPS, first_quick, sized


class Arrival(NamedTuple):
    card: int
    is_free: bool
    is_refill: bool
    goes_to_a_cell: bool
    cells_before: tuple
    cells: tuple


def arrivals(position, moves):
    """Plays the moves, and follows each card by its number in the model."""
    table, numbers = table_of(position), iter(range(104))
    piles = {WASTE: list(islice(numbers, len(position.waste))), STOCK: list(islice(numbers, len(position.stock)))[::-1]}
    piles |= {pile: list(islice(numbers, len(table.piles[pile])))[::-1] for pile in table.variant.piles[RESERVE]}
    for move in moves:
        before = position_on(table)
        played = table.play(move)
        cells = counts_of(before.tableau), counts_of(position_on(table).tableau)
        if move == TURN:
            piles[WASTE].append(piles[STOCK].pop())
        elif move.source in piles:
            is_free = not (before.stock and table.variant.rules.refills_tableau)
            yield Arrival(piles[move.source].pop(), is_free, False, move.target.kind is TABLEAU, *cells)
        if played.refill and move.source == WASTE:
            piles[WASTE].append(piles[STOCK].pop())
        elif played.refill:
            yield Arrival(piles[STOCK].pop(), False, cells[0] != cells[1], cells[0] != cells[1], *cells)
    assert table.is_won


def satisfies_the_formula(position, moves, is_thorough=False):
    """With a link wherever the line changes its cells between two cards, and a few between any two.

    `is_thorough` adds links for the cells that each card leaves, which a long game could not afford.
    """
    line, chance = list(arrivals(position, moves)), random.Random(len(moves))
    with Cadical300() as solver:
        model = Model(Formula(solver.add_clause), position)
        previous, held, facts = None, counts_of(position.tableau), []
        for each in line:
            sets = dict.fromkeys([held, each.cells_before, *[each.cells] * (each.is_free and is_thorough)])
            for cells in sets if len(sets) > 1 else ():
                model.add_link(Link(previous, each.card, chance.choice([cells, some_of(cells, chance)])))
            previous, held = each.card, each.cells
            flags = model.refills.is_free, model.refills.is_refill, model.goes_to_a_cell
            facts += [flag[each.card] * (1 if fact else -1) for flag, fact in zip(flags, each[1:4], strict=True)]
            for number, count in zip(model.cells_after[each.card], each.cells, strict=True):
                facts += at_least(number, count), -at_least(number, count + 1)
        for one, other in (chance.sample(line, 2) for _ in range(5)):
            model.add_link(Link(one.card, other.card, one.cells))
        facts += [model.order.precedes[one.card][other.card] for one, other in combinations(line, 2)]
        return solver.solve(facts)


def some_of(cells, chance):
    return tuple(chance.randint(0, cells[rank]) for rank in ALL_RANKS)


def won_games(positions):
    """Each begins with random moves, so that it has the idle moves of a person's game too."""
    for number, position in enumerate(positions):
        table, chance, opening = table_of(position), random.Random(number), []
        while len(opening) < number % 4 * 8 and (legal := table.legal_moves()):
            opening.append(chance.choice([move for move in legal if "t" in str(move)] * (number % 2) or legal))
            table.play(opening[-1])
        if moves := kingsley.solve(position_on(table), max_nodes=50_000).moves:
            yield position, [*opening, *parse_moves(moves)]


@sized(12, 100, SAT_SETUPS)
def test_real_wins_satisfy_the_formula(game, rules, size):
    whole_games = won_games(kingsley.deal(seed, game, rules) for seed in range(1, 1000))
    for position, moves in (*islice(whole_games, size // 12), *islice(won_games(deep_endings(game, rules, 1)), size)):
        assert satisfies_the_formula(position, moves), (position, moves)


@pytest.mark.parametrize(("game", "rules"), first_quick(3, [SAT_SETUPS[-1], *SAT_SETUPS[:-1]]))
def test_so_do_those_of_short_endings_which_often_empty_the_waste(game, rules):
    endings = (each for each in late_positions(game, rules) if each.stock and any(each.reserves))
    for position, moves in islice(won_games(endings), 30):
        assert satisfies_the_formula(position, moves, is_thorough=True), (position, moves)


def test_these_wins_catch_a_link_that_allows_too_few_routes(monkeypatch):
    monkeypatch.setattr(Model, "_can_play_one_of", lambda *_: [])
    assert not all(satisfies_the_formula(*win) for win in islice(won_games(deep_endings(*SAT_SETUPS[0], 1)), 12))
