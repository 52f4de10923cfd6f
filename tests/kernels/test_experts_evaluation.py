"""What the expert's network is told, and that nothing which is kept between states changes a score."""

import random
from functools import cache

import numpy as np
import pytest

import kingsley
from experts import kernel_arguments
from kingsley.game.moves import TURN
from kingsley.game.position import position_after
from kingsley.kernels.core.counts import one_card
from kingsley.kernels.core.moves import RESERVE, WASTE, top_rank, without_top
from kingsley.kernels.core.state import EMPTY, with_foundations
from kingsley.kernels.expert.backlog import LEVELS, backlog_of
from kingsley.kernels.expert.evaluation import list_all_features, network_score, output_line_of
from kingsley.kernels.expert.features import COLUMNS, FEATURE_ROWS
from kingsley.kernels.expert.later_turns import after_next_card
from kingsley.kernels.expert.network import output_of
from kingsley.kernels.expert.plans import begin_game
from kingsley.kernels.kinds.interface import crowding
from kingsley.kernels.scoring.evaluation import OUTPUT_PER_SCORE
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.playing.strategies import Expert
from sample_games import ALL_SETUPS, SETUPS, played


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS)
def test_the_longest_waste_has_sound_features_and_little_hope(game, rules):
    position = kingsley.deal(1, game, rules)
    position = position_after(position, [TURN] * (len(position.stock) - 2))
    kind, board, memory = kernel_arguments(position.variant)
    state = begin_game(kind, board, memory, encode(position))
    count = list_all_features(kind, board, memory.store.stacks, memory.evaluator, state)
    features = memory.evaluator.feature_list.features[:count]
    assert count > 2 * len(position.waste) and 0 <= features.min() <= features.max() < FEATURE_ROWS * COLUMNS
    assert Expert(position.variant).chance(position) < 0.1


def states_in_any_order(arguments, position, count):
    """Each comes from any earlier one by a card dealt or taken home, so the wastes branch as they do in a search."""
    _, board, memory = arguments
    chance, stacks = random.Random(1), memory.store.stacks
    encoded = encode(position)
    states = [begin_game(*arguments, encoded)]
    while len(states) < count:
        state, source = chance.choice(states), chance.choice([None, WASTE, RESERVE, RESERVE + 1])
        if source is None:
            states.append(after_next_card(*arguments, state, int(encoded.stock[state.dealt]))[0])
        elif (rank := top_rank(board, stacks, state, source)) != EMPTY:
            states.append(with_foundations(without_top(stacks, state, source), state.foundations + one_card(rank)))
    return states


@pytest.mark.parametrize(("game", "rules"), SETUPS[:2])
def test_kept_sums_give_the_score_of_all_the_features_added_afresh(game, rules):
    position = played(2, game, rules, 12)
    kind, board, memory = arguments = kernel_arguments(position.variant)
    evaluator, scores = memory.evaluator, set()
    for state in 2 * states_in_any_order(arguments, position, 25):
        score = network_score(kind, board, memory.store.stacks, evaluator, state)
        count = list_all_features(kind, board, memory.store.stacks, evaluator, state)
        features, line = evaluator.feature_list.features, output_line_of(board, state)
        assert score == output_of(evaluator.weights, np.zeros(0), (), features, count, line) // OUTPUT_PER_SCORE
        scores.add(score)
    assert len(scores) > 10


def plain_backlog(kind, all_cards, piles, cells):
    @cache
    def can_stay(heights):
        cards = sum(one_card(rank) for pile, height in zip(piles, heights, strict=True) for rank in pile[:height])
        lower = [(*heights[:pile], height - 1, *heights[pile + 1 :]) for pile, height in enumerate(heights) if height]
        return not lower or (crowding(kind, all_cards - cards) <= cells and any(map(can_stay, lower)))

    every = np.ndindex(*(len(pile) + 1 for pile in piles))
    return sum(map(len, piles)) - max(sum(heights) for heights in every if can_stay(heights))


def test_the_backlog_is_the_fewest_cards_that_cannot_stay():
    backlogs = set()
    for seed in range(1, 5):
        position = played(seed, *SETUPS[0], 30)
        kind, board, memory = kernel_arguments(position.variant)
        encoded = encode(position)
        state = begin_game(kind, board, memory, encoded)
        network_score(kind, board, memory.store.stacks, memory.evaluator, state)
        piles = [[rank for rank in pile.tolist() if rank != EMPTY] for pile in (encoded.waste, *encoded.reserves)]
        for level, cells in zip(range(LEVELS), (2, 4, 6), strict=True):
            backlog = backlog_of(memory.evaluator.backlog_table, memory.store.stacks, state, level)
            assert backlog == plain_backlog(kind, int(board.all_cards), piles, cells)
            backlogs.add(backlog)
    assert len(backlogs) > 4
