"""What the expert sees, and how it searches. test_players.py has what it shares with the other players."""

import random
from dataclasses import replace
from itertools import islice

import pytest

import kingsley
from kingsley.game.moves import RESERVE, TURN
from kingsley.game.position import position_after
from kingsley.game.variant import find_variant
from kingsley.kernels.expert.features import COLUMNS, FEATURE_ROWS
from kingsley.kernels.expert.plans import begin_game, best_node, chance_at
from kingsley.kernels.expert.turns import describe_state, new_expert_memory
from kingsley.solving.bridge.encoding import encode, new_board
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.playing.strategies import ONE_TURN_LIMITS, Expert
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT
from naive import can_be_won, late_position, late_positions, needs_taking_back
from sample_games import ALL_SETUPS, SETUPS, first_quick, played

STRICTEST = "no-take-back+no-transfer+no-reserve-parking"


def kernel_arguments(variant):
    return kind_of(variant), new_board(variant), new_expert_memory(weights_for(variant, EXPERT)[0])


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS[::3])
def test_the_longer_search_of_a_hint_does_not_read_the_stock_either(game, rules):
    expert, chance = Expert(find_variant(game, rules)), random.Random(1)
    for position in (played(seed, game, rules, 15) for seed in range(1, 5)):
        other = replace(position, stock=tuple(chance.sample(position.stock, len(position.stock))))
        assert (expert.plan(other), expert.chance(other)) == (expert.plan(position), expert.chance(position))


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS)
def test_the_longest_waste_has_sound_features_and_little_hope(game, rules):
    position = kingsley.deal(1, game, rules)
    position = position_after(position, [TURN] * (len(position.stock) - 2))
    *_, memory = arguments = kernel_arguments(position.variant)
    count, _ = describe_state(*arguments, begin_game(*arguments, encode(position)))
    features = memory.feature_list.features[:count]
    assert count > 3 * len(position.waste) and 0 <= features.min() <= features.max() < FEATURE_ROWS * COLUMNS
    assert Expert(position.variant).chance(position) < 0.1


def test_a_quick_search_rearranges_cards_to_make_room():
    """It gives up few of the wins that real piles allow, and claims no other."""
    arguments, pairs = kernel_arguments(find_variant(*SETUPS[0])), []
    endings = (each for each in late_positions(*SETUPS[0]) if not each.stock)
    hard = late_position(346, *SETUPS[0])
    assert needs_taking_back(hard) and not hard.stock
    for position in (hard, *islice(endings, 150)):
        if (truth := can_be_won(position)) is not None:
            end = best_node(*arguments, 50, begin_game(*arguments, encode(position)))
            pairs.append((truth, chance_at(arguments[1], end) == 1))
    assert pairs[0] == (True, True) and (False, True) not in pairs and (False, False) in pairs
    assert pairs.count((True, False)) <= 0.02 * pairs.count((True, True))


@pytest.mark.parametrize("rules", ["written", "pysol-manual"])
def test_it_does_not_move_a_reserve_card_that_can_wait_for_the_next_card(rules):
    expert, waited = Expert(find_variant(rules_name=rules)), 0
    for position in (kingsley.deal(seed, rules=rules) for seed in range(1, 30)):
        assert not any(move.source.kind is RESERVE for move in expert.plan(position)[-1:])
        waited += any(move.startswith("r") for move in position.legal_moves()) and not expert.plan(position)
    assert waited >= 2


@pytest.mark.exhaustive
def test_looking_ahead_wins_more_games():
    expert, wins = Expert(find_variant(rules_name="pysol")), []
    for limits in (expert.limits, ONE_TURN_LIMITS):
        expert.limits = limits
        wins.append(sum(expert.play(encode(kingsley.deal(seed, rules="pysol")), 0).is_won for seed in range(1, 1001)))
    assert wins[0] > wins[1]


@pytest.mark.parametrize(
    ("rules", "deals", "before"),
    first_quick(
        2, [(f"pysol+{STRICTEST}", 300, 0.037), (f"written+{STRICTEST}", 100, 0.219), ("written+cells=1", 5000, 0.045)]
    ),
)
def test_under_hard_rules_it_wins_clearly_more_than_that_of_release_1_1(rules, deals, before):
    """A player of that strength would pass one time in two hundred."""
    assert kingsley.rate(player="expert", rules=rules, deals=deals, confidence=0.99).low > before
