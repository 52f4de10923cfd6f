"""Positions and won games for tests, made without the solver."""

import random

from hypothesis import settings
from hypothesis import strategies as st

from kingsley.game.cards import SUITS, rank_letter
from kingsley.game.dealing import deal
from kingsley.game.position import Position
from kingsley.game.table import TURN, Table
from kingsley.game.variant import VARIANTS
from kingsley.sat.model import covers

SETUPS = [variant.names for variant in VARIANTS]
SAT_SETUPS = [variant.names for variant in VARIANTS if covers(variant)]

quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def played(seed, game, rules, moves):
    """The position after some random legal moves."""
    table, chance = Table(deal(seed, game, rules)), random.Random(seed)
    for _ in range(moves):
        legal = table.legal_moves()
        if not legal:
            break
        table.play(TURN if TURN in legal and chance.random() < 0.3 else chance.choice(legal))
    return table.position


positions = st.builds(
    lambda seed, setup, moves: played(seed, *setup, moves),
    st.integers(1, 10**20 - 1),
    st.sampled_from(SETUPS),
    st.integers(0, 200),
)


def stacked_game(game="acey-and-kingsley", rules=None):
    """An opening position and moves that win it. Each card is blank until it is played, and then is what fits."""
    table, chance = Table(deal(1, game, rules)), random.Random(1)
    blanks = {name: [(name, i) for i in range(len(pile))] for name, pile in table.piles.items() if name[0] != "f"}
    opening, moves = Table(table.position), []
    table.piles.update(blanks)
    runs = {f"f{number}": run for number, run in enumerate(table.variant.game.foundations, 1)}
    while not table.is_won:
        source = chance.choice([name for name in blanks if table.piles[name]])
        move = TURN
        if source != "s":
            target = chance.choice([name for name, run in runs.items() if len(table.piles[name]) < len(run)])
            card = rank_letter(runs[target][len(table.piles[target])]) + chance.choice(SUITS)
            home, index = table.piles[source][-1]
            opening.piles[home][index] = table.piles[source][-1] = card
            move = f"{source}-{target}"
        table.play(move)
        moves.append(move)
    return opening.position, moves


def ending(reserve, rules="written"):
    """Acey and Kingsley with the J, Q and K of one foundation left in a reserve, in the order given."""
    up, down = tuple("A23456789TJQK"), tuple("KQJT98765432A")
    foundations = (up[:10], up, up, up, down, down, down, down)
    return Position("acey-and-kingsley", rules, foundations, (tuple(reserve), ()), ((),) * 4, (), ())
