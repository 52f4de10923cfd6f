"""Positions of 25 to 40 cards: too long for the naive search, and long enough for `auto` to begin with its beams."""

import io
import random
from collections import Counter
from itertools import count, islice
from pathlib import Path

from kingsley import deal
from kingsley.game.cards import rank_letter
from kingsley.game.moves import STOCK
from kingsley.game.position import Position, position_on, table_of
from kingsley.game.validation import check_position
from kingsley.game.variant import find_variant
from kingsley.solving.budget import Budget
from kingsley.solving.engine import borrowed_engine
from kingsley.solving.playing.strategies import Expert
from sample_games import read_positions

SIZES = range(25, 41)

FALSE_LOSSES = list(read_positions(io.BytesIO(Path(__file__).with_name("false_losses.txt").read_bytes())))


def deep_ending(seed, game_name, rules_name):
    """A deep waste over a short stock, made by lifting cards off full foundations and then swapping some.

    Such an ending is close to the line between won and lost, and its wins often need cards taken back.
    """
    chance, variant = random.Random(f"{seed} {game_name} {rules_name}"), find_variant(game_name, rules_name)
    game, rules = variant.game, variant.rules
    foundations = [[rank_letter(rank) for rank in run] for run in game.foundations]
    givers = chance.sample(foundations, chance.randint(4, 8))
    size, loose = chance.choice(SIZES), []
    while len(loose) < size:
        loose.append(chance.choice([pile for pile in givers if pile] or [pile for pile in foundations if pile]).pop())
    for _ in range(chance.choice((5, 12, 40))):
        one, other = chance.sample(range(size), 2)
        loose[one], loose[other] = loose[other], loose[one]

    def take():
        return loose.pop(chance.randrange(len(loose)))

    stock = [take() for _ in range(chance.choice((1, 1, 1, 1, 2, 3, 5, 9)))]
    tableau = [[take()] if rules.refills_tableau or chance.random() < 0.7 else [] for _ in range(variant.tableau_piles)]
    reserves, waste = [[] for _ in range(game.reserves)], [loose.pop(0)]
    homes = [waste, waste, *reserves[: chance.randint(0, game.reserves)]]
    for card in loose:
        chance.choice([home for home in homes if home is waste or len(home) < 13]).append(card)
    groups = (tuple(map(tuple, group)) for group in (foundations, reserves, tableau))
    position = Position(game_name, rules_name, *groups, tuple(waste), tuple(stock))
    check_position(position)
    return position


# Lost only because no route leads from the cells that one card needs to those that the next needs.
LOST_BY_LINKS = [
    deep_ending(1064, "acey-and-kingsley", "written"),
    deep_ending(215, "acey-and-kingsley", "written"),
    deep_ending(745, "acey-and-kingsley", "pysol"),
]


def deep_endings(game, rules, first_seed):
    return (deep_ending(seed, game, rules) for seed in count(first_seed))


def topped_up(positions, size, wins, losses):
    """The first `size`, and then others until so many are easy wins and losses. Under some rules either is rare."""
    lacking = Counter(winnable=wins, unwinnable=losses)
    for number, position in enumerate(islice(positions, size + 1000 * (wins + losses))):
        with borrowed_engine(position.variant, Budget(max_nodes=3000)) as engine:
            verdict = engine.decide(position).verdict
        if number < size or lacking[verdict] > 0:
            lacking[verdict] -= 1
            yield position
        if number + 1 >= size and not +lacking:
            return
    raise AssertionError(f"these positions lack {+lacking}")


def played_endings(game, rules, first_seed):
    """The positions of the expert's games while there is stock, each as it was and after some other legal move."""
    expert = Expert(find_variant(game, rules))
    for seed in count(first_seed):
        start, chance = deal(seed, game, rules), random.Random(seed)
        table = table_of(start)
        for move in expert.game_from(start, seed):
            if table.cards_left in SIZES and table.piles[STOCK] and not move.is_transfer:
                yield (position := position_on(table))
                yield position.play(chance.choice(position.legal_moves()))
            table.play(move)
