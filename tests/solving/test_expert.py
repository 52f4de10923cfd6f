"""What the expert sees, and how it searches. test_players.py has what it shares with the other players."""

import random
from dataclasses import replace
from itertools import islice

import pytest

import kingsley
from kingsley.engine.expert.features import FEATURE_ROWS, PLACES
from kingsley.engine.expert.plans import begin, best_node, chance_at
from kingsley.engine.expert.turns import describe, new_mind
from kingsley.game.moves import RESERVE, TURN
from kingsley.game.position import position_after
from kingsley.game.variant import find_variant
from kingsley.solving.bridge.encoding import encode, kind_of, new_board
from kingsley.solving.playing.strategies import AT_A_GLANCE, Expert
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT
from naive import can_be_won, late_position, late_positions, needs_taking_back
from sample_games import ALL_SETUPS, SETUPS, first_quick, played

STRICTEST = "no-take-back+no-transfer+no-reserve-parking"


def kernel_arguments(variant):
    return kind_of(variant), new_board(variant), new_mind(weights_for(variant, EXPERT)[0])


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS[::3])
def test_the_longer_thought_of_a_hint_does_not_read_the_stock_either(game, rules):
    expert, chance = Expert(find_variant(game, rules)), random.Random(1)
    for position in (played(seed, game, rules, 15) for seed in range(1, 5)):
        other = replace(position, stock=tuple(chance.sample(position.stock, len(position.stock))))
        assert (expert.plan(other), expert.outlook(other)) == (expert.plan(position), expert.outlook(position))


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS)
def test_the_longest_waste_has_sound_features_and_little_hope(game, rules):
    position = kingsley.deal(1, game, rules)
    position = position_after(position, [TURN] * (len(position.stock) - 2))
    *_, mind = arguments = kernel_arguments(position.variant)
    count, _ = describe(*arguments, begin(*arguments, encode(position)))
    features = mind.feature_list.features[:count]
    assert count > 3 * len(position.waste) and 0 <= features.min() <= features.max() < FEATURE_ROWS * PLACES
    assert Expert(position.variant).outlook(position) < 0.1


def test_a_quick_search_shuffles_cards_to_make_room():
    """It gives up few of the wins that real piles allow, and claims no other."""
    arguments, pairs = kernel_arguments(find_variant(*SETUPS[0])), []
    endings = (each for each in late_positions(*SETUPS[0]) if not each.stock)
    hard = late_position(346, *SETUPS[0])
    assert needs_taking_back(hard) and not hard.stock
    for position in (hard, *islice(endings, 150)):
        if (truth := can_be_won(position)) is not None:
            end = best_node(*arguments, 50, begin(*arguments, encode(position)))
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
    for thought in (expert.thought, AT_A_GLANCE):
        expert.thought = thought
        wins.append(sum(expert.play(encode(kingsley.deal(seed, rules="pysol")), 0).is_won for seed in range(1, 1001)))
    assert wins[0] > wins[1]


@pytest.mark.parametrize(
    ("rules", "before"),
    first_quick(1, [(f"pysol+{STRICTEST}", 0.037), (f"written+{STRICTEST}", 0.219), ("written+cells=1", 0.045)]),
)
def test_under_hard_rules_it_wins_more_than_that_of_release_1_1(rules, before):
    assert kingsley.rate(player="expert", rules=rules, deals=300).won > 300 * before
