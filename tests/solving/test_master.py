"""The master, its rollouts, and the exact play that it is measured against."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice
from statistics import fmean

import numpy as np
import pytest

import kingsley
from commands import records, run
from exact_play import ExactPlay
from kingsley.game.position import positions_along
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.variant import find_variant
from kingsley.game.verification import parse_moves
from kingsley.kernels.core.counts import one_card
from kingsley.kernels.expert.limits import GLANCE, for_last_cards
from kingsley.kernels.expert.memory import MAX_DEPTH, MAX_PLANS
from kingsley.kernels.expert.rollouts import rank_at
from kingsley.solving.playing.limits import master_limits
from kingsley.solving.playing.strategies import Expert, Master
from luck import Games
from naive import can_be_won, late_position
from sample_games import ALL_SETUPS, played

PYSOL = find_variant(rules_name="pysol")


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS[::3])
def test_its_plans_and_chances_do_not_depend_on_the_order_of_the_stock(game, rules):
    master, chance = Master(find_variant(game, rules)), random.Random(1)
    for position in (played(seed, game, rules, 15) for seed in range(1, 5)):
        other = replace(position, stock=tuple(chance.sample(position.stock, len(position.stock))))
        assert (master.plan(other), master.chance(other)) == (master.plan(position), master.chance(position))


def test_it_begins_each_turn_of_a_game_as_the_hint_does():
    start = kingsley.deal(2, rules="pysol")
    moves = Master(PYSOL).game_from(start, 0)
    turns = {}
    for position, move in zip(positions_along(start, moves), moves, strict=False):
        if not move.is_transfer and len(set(position.stock)) > 1:
            turns.setdefault(len(position.stock), (position, move))
    assert len(turns) > 50
    for position, move in turns.values():  # Which foundation takes a card does not matter, as transfers are allowed.
        hinted = (each for each in parse_moves(kingsley.hint(position, blind=True).moves) if not each.is_transfer)
        assert next((each.source, each.target.kind) for each in hinted) == (move.source, move.target.kind)
    assert moves != Expert(PYSOL).game_from(start, 0)


def test_it_plays_when_it_is_named_and_not_among_all():
    def players(options):
        return [record["player"] for record in records(run(f"rate --deals 1 --json {options}"))]

    assert players("--player all") == ["casual", "greedy", "expert", "solver"]
    assert players("--player master --player all") == ["casual", "greedy", "expert", "master", "solver"]


def test_its_results_are_stored_apart_from_the_experts(tmp_path):
    rates = kingsley.ladder(["master", "expert"], deals=2, db=tmp_path / "a.db")
    stored = kingsley.report(tmp_path / "a.db")
    assert [(rate.player, rate.nodes) for rate in stored] == [(rate.player, rate.nodes) for rate in rates]
    assert rates[1].player == "master" and rates[1].nodes > rates[0].nodes


@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS)
def test_the_widest_limits_fit_in_its_memory(game, rules):
    limits = for_last_cards(master_limits(find_variant(game, rules)))
    assert limits.plans <= MAX_PLANS and limits.depth <= MAX_DEPTH


@pytest.mark.parametrize("place", range(5))
def test_rollouts_deal_each_rank_about_as_often_as_the_stock_holds_it(place):
    copies = {1: 1, 4: 6, 5: 2, 13: 3}
    unseen = sum(count * one_card(rank) for rank, count in copies.items())
    dealt = Counter(rank_at(unseen, 12, rollout, place) for rollout in range(120))
    assert dealt == pytest.approx({rank: 10 * count for rank, count in copies.items()}, abs=2)


def test_the_luck_of_the_cards_is_nothing_on_average_and_explains_most_of_a_result():
    games = Games(PYSOL)
    results = [games.play(kingsley.deal(seed, rules="pysol")) for seed in range(1, 151)]
    surprise = np.array([game.won - game.chances[0] for game in results])
    luck = np.array([game.won - game.results[0] for game in results])
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5 and (surprise - luck).var() < 0.5 * surprise.var()


@cache
def best_chance_on_real_piles(start):
    if not start.stock:
        return float(can_be_won(start, limit=50_000))
    best, waiting, seen = 0.0, [start], set()
    while waiting:
        position = waiting.pop()
        stock = position.stock
        for move in position.legal_moves():
            after = position.play(move)
            if len(after.stock) < len(stock):
                orders = (replace(position, stock=stock[first:] + stock[:first]) for first in range(len(stock)))
                best = max(best, fmean(best_chance_on_real_piles(each.play(move)) for each in orders))
            elif up_to_symmetry(after) not in seen:
                seen.add(up_to_symmetry(after))
                waiting.append(after)
    return best


@pytest.mark.parametrize("wanted", [3, pytest.param(25, marks=pytest.mark.exhaustive)])
def test_exact_play_agrees_with_real_piles_and_no_player_beats_it(wanted):
    variant = find_variant(rules_name="pysol-manual+cells=1")
    exact, limits = ExactPlay(variant, max_states=100_000), [GLANCE, master_limits(variant)]
    late = (late_position(seed, *variant.names, cards_left=9) for seed in range(10_000))
    solved = ((each, exact.chances(each, limits)) for each in late if 2 <= len(each.stock) <= 3)
    in_doubt = list(islice((pair for pair in solved if 0 < pair[1][0] < 1), wanted))
    assert len(in_doubt) == wanted
    for position, (best, *players) in in_doubt:
        assert best == pytest.approx(best_chance_on_real_piles(position)) and max(players) <= best
