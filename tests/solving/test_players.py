import random
from dataclasses import replace

import numpy as np
import pytest

import kingsley
from kingsley.game.moves import STOCK, TURN
from kingsley.game.position import position_after, position_on, replay, table_of
from kingsley.game.variant import RESTRICTIONS, find_variant
from kingsley.solving.bridge.encoding import SeededDeals, encode
from kingsley.solving.bridge.routing import on_counts, on_real_piles
from kingsley.solving.playing import strategies
from kingsley.solving.playing.players import PLAYERS
from sample_games import ALL_SETUPS, OPTION_SETUPS, PLAIN_SETUPS, first_quick


def new_player(name, game, rules):
    return getattr(strategies, PLAYERS[name].strategy)(find_variant(game, rules))


def game_of(player, position, seed=1):
    return player.play(encode(position), seed).is_won, player.game_from(position, seed)


def playable_sources(position, makes_room):
    """The piles whose top card can go to a foundation, if allowed after any moves between foundations."""
    sources, waiting, seen = set(), [position], set()
    while waiting and len(seen) < 300:
        now = waiting.pop()
        moves = table_of(now).legal_moves()
        sources |= {move.source for move in moves if move.brings_home}
        for after in (position_after(now, [move]) for move in moves if move.is_transfer and makes_room):
            if (key := tuple(sorted((i // 4, len(pile)) for i, pile in enumerate(after.foundations)))) not in seen:
                seen.add(key)
                waiting.append(after)
    return sources


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS)
@pytest.mark.parametrize("name", ["casual", "greedy"])
def test_simple_players_take_the_first_kind_of_move_that_is_possible(game, rules, name):
    player = new_player(name, game, rules)
    for seed in (1, 2):
        table = table_of(kingsley.deal(seed, game, rules))
        is_won, moves = game_of(player, position_on(table), seed)
        for move in [*moves, None]:
            if move is None or move.target.kind != "f":
                assert not playable_sources(position_on(table), name == "greedy")
                parkings = [each for each in table.legal_moves() if each.source.kind in "rw" and not each.brings_home]
                assert move in (parkings or [TURN if table.piles[STOCK] else None])
            assert move is None or move.source.kind != "f" or (name == "greedy" and move.is_transfer)
            if move:
                table.play(move)
        assert table.is_won == is_won


@pytest.mark.parametrize(("player", "expected"), [("casual", 0.0237), ("greedy", 0.0703)])
def test_simple_players_win_as_often_as_in_an_independent_implementation(player, expected):
    rate = kingsley.rate(player=player, deals=20_000, first_seed=32_000, confidence=0.999)
    assert rate.low < expected < rate.high


@pytest.mark.parametrize(("game", "rules"), first_quick(25, ALL_SETUPS))
def test_the_experts_games_replay_on_real_piles(game, rules):
    expert, wins = new_player("expert", game, rules), 0
    for seed in range(1, 2000):
        position = kingsley.deal(seed, game, rules)
        is_won, moves = game_of(expert, position)
        assert replay(position, moves).is_won == is_won
        if (wins := wins + is_won) and seed >= 12:
            break
    assert wins > 0


@pytest.mark.parametrize("option", ["cells=2", "cells=5", *RESTRICTIONS, "no-take-back+no-transfer"])
def test_the_expert_is_far_ahead_of_greedy_under_each_option(option):
    assert kingsley.compare(player=["expert", "greedy"], rules=option, deals=40).low > 0.05


@pytest.mark.parametrize(
    ("game", "rules", "name"),
    [
        *((*setup, name) for setup in ALL_SETUPS for name in ("casual", "greedy", "expert")),
        *first_quick(1, [(*setup, "master") for setup in PLAIN_SETUPS]),
    ],
)
def test_shuffling_the_unseen_stock_changes_no_move_until_a_shuffled_card_shows(game, rules, name):
    player, chance, diverged = new_player(name, game, rules), random.Random(1), False
    position = kingsley.deal(7, game, rules)
    line = player.play(encode(position), 7).line.tolist()
    table, stock_left = table_of(position), []
    routed = player.routed(encode(position), np.array(line))
    for move, code in zip(on_real_piles(position, routed), routed, strict=True):
        # The expert's line leaves out the moves that shift cards between foundations, which are put in afterwards.
        if np.array_equal(on_counts(np.array([code])), on_counts(np.array(line[len(stock_left) :][:1], int))):
            stock_left.append(len(table.piles[STOCK]))
        table.play(move)
    assert len(stock_left) == len(line)
    for seen in range(0, len(position.stock) - 1, 9):
        unseen = chance.sample(position.stock[seen:], len(position.stock) - seen)
        other = player.play(encode(replace(position, stock=(*position.stock[:seen], *unseen))), 7).line.tolist()
        # This includes the move that turns the first shuffled card, or causes the refill that brings it.
        blind_moves = sum(left >= len(unseen) for left in stock_left)
        assert other[:blind_moves] == line[:blind_moves]
        diverged |= other != line
    assert diverged


@pytest.mark.parametrize(("game", "rules"), [*PLAIN_SETUPS, *OPTION_SETUPS])
def test_batches_deal_the_same_cards(game, rules):
    deals = SeededDeals(find_variant(game, rules))
    for seed in (1, 617, 31_999, 32_000, 2**32 - 1, 2**32, 2**64 + 5, 10**20 - 1):
        for quick, plain in zip(deals.start(seed).encoded, encode(kingsley.deal(seed, game, rules)), strict=True):
            assert np.array_equal(quick, plain)
