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
from kingsley.sat import growth, links
from kingsley.sat.formula import FALSE, TRUE, Formula, at_least
from kingsley.sat.growth import Directions
from kingsley.sat.links import Link, Links
from kingsley.sat.model import Model
from kingsley.sat.placements import ALL_RANKS, NO_CARDS, Placement, placement_of
from naive import late_positions
from sample_games import MIXTURES, SAT_SETUPS, first_quick, sized


class Arrival(NamedTuple):
    card: int
    is_free: bool
    is_refill: bool
    goes_to_a_cell: bool
    rises: bool
    before: Placement
    after: Placement


def arrivals(position, moves):
    """Plays the moves, and follows each card by its number in the model."""
    table, numbers = table_of(position), iter(range(104))
    piles = {WASTE: list(islice(numbers, len(position.waste))), STOCK: list(islice(numbers, len(position.stock)))[::-1]}
    piles |= {pile: list(islice(numbers, len(table.piles[pile])))[::-1] for pile in table.variant.piles[RESERVE]}
    for move in moves:
        before = position_on(table)
        played = table.play(move)
        ends = placement_of(before), placement_of(position_on(table))
        rises, changes_cells = move.target.number <= 4, ends[0].cells != ends[1].cells
        if move == TURN:
            piles[WASTE].append(piles[STOCK].pop())
        elif move.source in piles:
            is_free = not (before.stock and table.variant.rules.refills_tableau)
            yield Arrival(piles[move.source].pop(), is_free, False, move.target.kind is TABLEAU, rises, *ends)
        if played.refill and move.source == WASTE:
            piles[WASTE].append(piles[STOCK].pop())
        elif played.refill:
            yield Arrival(piles[STOCK].pop(), False, changes_cells, changes_cells, rises, *ends)
    assert table.is_won


def satisfies_the_formula(position, moves, is_thorough=False):
    """With a link wherever the line moves a card between two cards, and a few between any two.

    `is_thorough` adds links for the cells that each card leaves, which a long game could not afford.
    """
    line, chance = list(arrivals(position, moves)), random.Random(len(moves))
    with Cadical300() as solver:
        model = Model(Formula(solver.add_clause), position)
        previous, now, facts, wanted = None, placement_of(position), [], []
        for each in line:
            sets = dict.fromkeys([now.cells, each.before.cells, *[each.after.cells] * (each.is_free and is_thorough)])
            for cells in sets if len(sets) > 1 else ():
                wanted.append(Link(previous, each.card, chance.choice([cells, some_of(cells, chance)])))
            if not position.variant.has_transfers and (is_thorough or chance.random() < 0.2):
                wanted.append(Link(previous, each.card, NO_CARDS))
            previous, now = each.card, each.after
            flags = model.refills.is_free, model.refills.is_refill, model.goes_to_a_cell, model.rises
            facts += [flag[each.card] * (1 if fact else -1) for flag, fact in zip(flags, each[1:5], strict=True)]
            placement = model.after[each.card]
            for number, count in zip([*placement.cells, *placement.on_piles()], sum(now.piles, now.cells), strict=True):
                facts += at_least(number, count), -at_least(number, count + 1)
        pairs = [chance.sample(line, 2) for _ in range(5)]
        add_link, wanted = (
            Links(model).add,
            wanted + [Link(one.card, other.card, one.after.cells) for one, other in pairs],
        )
        for link in wanted if position.variant.has_take_backs else ():
            if link.cards != NO_CARDS or not position.variant.has_transfers:
                add_link(link)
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


@sized(30, 300, SAT_SETUPS, also_quick=[("aces-and-kings", "refilled+no-reserve-parking+no-waste-parking")])
def test_so_do_those_of_short_endings_which_often_empty_the_waste(game, rules, size):
    endings = (each for each in late_positions(game, rules) if each.stock and any(each.reserves))
    for position, moves in islice(won_games(endings), size):
        assert satisfies_the_formula(position, moves, is_thorough=True), (position, moves)


@pytest.mark.parametrize(("game", "rules"), first_quick(4, random.Random(1).sample(MIXTURES, len(MIXTURES))))
def test_so_do_those_under_every_mixture_of_restrictions(game, rules):
    for positions, count in ((late_positions(game, rules), 6), (deep_endings(game, rules, 1), 2)):
        for position, moves in islice(won_games(positions), count):
            assert satisfies_the_formula(position, moves, is_thorough=count > 2), (position, moves)


def always(method):
    return lambda directions, placement, unless: method(directions, placement, FALSE)


@pytest.mark.parametrize(
    ("rules", "owner", "name", "fault"),
    [
        ("written", Links, "_new_plays", lambda *_: []),
        ("written+no-transfer", Links, "_has_a_move", lambda *_: FALSE),
        ("written+no-transfer", links, "wants", lambda *_: FALSE),
        ("written+no-take-back", growth, "plus_one", lambda number: [TRUE, TRUE, *number]),
        ("pysol+no-transfer", Directions, "constrain", always(Directions.constrain)),
    ],
)
def test_these_wins_catch_clauses_that_allow_too_little(rules, owner, name, fault, monkeypatch):
    monkeypatch.setattr(owner, name, fault)
    wins = islice(won_games(deep_endings("acey-and-kingsley", rules, 1)), 12)
    assert not all(satisfies_the_formula(*win, is_thorough="+" in rules) for win in wins)
