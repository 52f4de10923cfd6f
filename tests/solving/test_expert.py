"""How the expert searches. test_players.py has what it shares with the other players."""

from itertools import islice

import pytest

import kingsley
from experts import kernel_arguments
from kingsley.game.moves import RESERVE
from kingsley.game.variant import find_variant
from kingsley.kernels.expert.later_turns import best_node, chance_at
from kingsley.kernels.expert.limits import GLANCE
from kingsley.kernels.expert.plans import begin_game
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.playing.strategies import Expert
from naive import can_be_won, late_position, late_positions, needs_taking_back
from sample_games import SETUPS, first_quick

STRICTEST = "no-take-back+no-transfer+no-reserve-parking"


def test_a_quick_search_rearranges_cards_to_make_room():
    """It gives up few of the wins that real piles allow, and claims no other."""
    arguments, pairs = kernel_arguments(find_variant(*SETUPS[0])), []
    endings = (each for each in late_positions(*SETUPS[0]) if not each.stock)
    hard = late_position(346, *SETUPS[0])
    assert needs_taking_back(hard) and not hard.stock
    for position in (hard, *islice(endings, 150)):
        if (truth := can_be_won(position)) is not None:
            _, board, memory = arguments
            best = best_node(*arguments, 50, begin_game(*arguments, encode(position)))
            pairs.append((truth, chance_at(board, memory.tree.visited.nodes[best]) == 1))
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
    for limits in (expert.limits, GLANCE):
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
