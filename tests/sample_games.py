"""Positions and games for tests, made without the solver."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from kingsley import deal
from kingsley.formats.reading import read_entries
from kingsley.game.cards import SUITS, rank_letter
from kingsley.game.moves import FOUNDATION, STOCK, TURN, Move, names_of
from kingsley.game.position import Position, position_after, position_on, table_of
from kingsley.game.variant import RESTRICTIONS, VARIANTS, find_variant
from kingsley.game.verification import parse_moves
from kingsley.sat.model import covers
from kingsley.solving.playing.strategies import Greedy

PLAIN_SETUPS = [variant.names for variant in VARIANTS]
SETUPS = [setup for setup in PLAIN_SETUPS if setup[1] != "refilled"]  # Once dealt, that is played as pysol-manual is.
WIKIPEDIA = find_variant(rules_name="wikipedia").rules_name
# Each option alone, and mixtures that between them have each restriction in each kind of game.
OPTION_SETUPS = [
    *(("acey-and-kingsley", f"written+{option}") for option in ("cells=1", "cells=5", *RESTRICTIONS)),
    ("acey-and-kingsley", "written+no-take-back+no-transfer"),
    ("acey-and-kingsley", "pysol+cells=6+no-reserve-parking"),
    ("acey-and-kingsley", "pysol-manual+cells=3+no-transfer"),
    ("aces-and-kings", "written+cells=2+no-transfer+no-reserve-parking"),
    ("aces-and-kings", "pysol+cells=2"),
    ("aces-and-kings", "pysol+no-take-back+no-transfer+no-reserve-parking"),
    ("racing-aces", "pysol+cells=5+no-transfer"),
    ("racing-aces", "pysol-manual+cells=4+no-take-back+no-reserve-parking"),
    ("deuces-and-queens", "pysol+no-transfer"),
    ("deuces-and-queens", "pysol-manual+no-take-back+no-reserve-parking"),
    ("aces-and-kings", "pysol+no-take-back+no-waste-parking"),
    ("aces-and-kings", "refilled+no-reserve-parking+no-waste-parking"),
    *((game, WIKIPEDIA) for game in ("acey-and-kingsley", "racing-aces", "deuces-and-queens")),
]
ALL_SETUPS = SETUPS + OPTION_SETUPS
SAT_SETUPS = [setup for setup in ALL_SETUPS if covers(find_variant(*setup))]
# Every mixture of restrictions, under every rule set of the games that the SAT model covers.
MIXTURES = [
    (game, "+".join([rules, *mixture]))
    for game, rules in PLAIN_SETUPS
    for count in range(1, len(RESTRICTIONS) + 1)
    for mixture in combinations(RESTRICTIONS, count)
    if covers(find_variant(game, rules))
]
# The first deals of Acey and Kingsley that are lost under `written`.
LOST_SEEDS = [7, 34, 71, 77, 88, 127, 130, 163, 216, 220, 236, 333, 364, 430, 448, 476, 487, 503, 509, 519]
_IN_THE_PRESET = "pysol-manual", "written+no-take-back", "written+no-reserve-parking", "written+no-waste-parking"
_QUICK_SETUPS = [
    *(setup for setup in SETUPS if setup[1] == "pysol" or setup[0] == "acey-and-kingsley"),
    *(setup for setup in OPTION_SETUPS if setup[0] == "acey-and-kingsley" and setup[1].startswith("written")),
    ("acey-and-kingsley", WIKIPEDIA),
]
_QUICK_SETUPS = [setup for setup in _QUICK_SETUPS if setup[1] not in _IN_THE_PRESET]


def sized(small, large, setups=ALL_SETUPS, also_quick=()):
    """Game, rules and size for a costly check. `make exhaustive` runs every setup, and options at smaller sizes."""
    quick_setups = [setup for setup in setups if setup in (*_QUICK_SETUPS, *also_quick)]
    cases = [(*setup, small // 2 if has_options(setup[1]) else small) for setup in quick_setups]
    for game, rules in setups:
        size = max(large // 6, small) if has_options(rules) else large
        cases.append(pytest.param(game, rules, size, marks=pytest.mark.exhaustive))
    return pytest.mark.parametrize(("game", "rules", "size"), cases)


def first_quick(count, cases):
    """The cases of a costly check. Those after the first `count` are left to `make exhaustive`."""
    return [pytest.param(*case, marks=[pytest.mark.exhaustive] * (n >= count)) for n, case in enumerate(cases)]


def read_positions(stream, game=None, rules=None):
    return (entry.position for entry in read_entries(stream, game, rules))


def has_options(rules):
    return "+" in rules


quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def played(seed, game, rules, moves):
    """The position after some random legal moves."""
    table, chance = table_of(deal(seed, game, rules)), random.Random(seed)
    for _ in range(moves):
        legal = sorted(table.legal_moves(), key=str)
        if not legal:
            break
        table.play(TURN if TURN in legal and chance.random() < 0.3 else chance.choice(legal))
    return position_on(table)


positions = st.builds(
    lambda seed, setup, moves: played(seed, *setup, moves),
    st.integers(1, 10**20 - 1),
    st.sampled_from(SETUPS),
    st.integers(0, 200),
)


def stacked_game(game="acey-and-kingsley", rules=None):
    """An opening position and moves that win it. Each card is blank until it is played, and then is what fits."""
    table, chance = table_of(deal(1, game, rules)), random.Random(1)
    blanks = {name: [(name, i) for i in range(len(pile))] for name, pile in table.piles.items() if name.kind != "f"}
    opening, moves = table_of(position_on(table)), []
    table.piles.update(blanks)
    runs = dict(zip(table.variant.piles[FOUNDATION], table.variant.game.foundations, strict=True))
    while not table.is_won:
        source = chance.choice([name for name in blanks if table.piles[name]])
        move = TURN
        if source != STOCK:
            target = chance.choice([name for name, run in runs.items() if len(table.piles[name]) < len(run)])
            card = rank_letter(runs[target][len(table.piles[target])]) + chance.choice(SUITS)
            home, index = table.piles[source][-1]
            opening.piles[home][index] = table.piles[source][-1] = card
            move = Move(source, target)
        table.play(move)
        moves.append(str(move))
    return position_on(opening), moves


def greedys_game(seed, rules=None):
    position = deal(seed, rules=rules)
    return position, names_of(Greedy(position.variant).game_from(position, seed))


def as_followed(start, moves):
    """The stock is known as far as these moves deal it."""
    left = len(position_after(start, parse_moves(moves)).stock)
    return replace(start, stock=start.stock[:-left] + ("?",) * left)


def ending(reserve, rules="written"):
    """Acey and Kingsley with the J, Q and K of one foundation left in a reserve, in the order given."""
    up, down = tuple("A23456789TJQK"), tuple("KQJT98765432A")
    foundations = (up[:10], up, up, up, down, down, down, down)
    return Position("acey-and-kingsley", rules, foundations, (tuple(reserve), ()), ((),) * 4, (), ())
