"""The pieces from which users build players that cannot see the stock."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from scipy.stats import chisquare

import kingsley
from commands import records, run
from kingsley.game.validation import check_position
from sample_games import SETUPS, ending, played, positions, quick

MIDDLE = played(5, "acey-and-kingsley", "pysol", 25)


def ranks(cards):
    return [card[0] for card in cards]


@quick
@given(positions)
def test_a_reshuffle_keeps_the_table_and_forgets_the_order(position):
    shuffled = position.reshuffled(3)
    assert shuffled.hidden() == position.hidden() and sorted(shuffled.stock) == sorted(position.stock)
    assert shuffled == replace(position, stock=position.stock[::-1]).reshuffled(np.int64(3))
    assert ranks(position.hidden().reshuffled(3).stock) == ranks(shuffled.stock)
    assert set(position.hidden().stock) <= {"?"}


def test_reshuffles_are_even_and_stay_the_same():
    deal = kingsley.deal(617)
    for place in (0, -1):
        seen = Counter(deal.reshuffled(seed).stock[place][0] for seed in range(2000))
        expected = [2000 * ranks(deal.stock).count(rank) / len(deal.stock) for rank in seen]
        assert chisquare(list(seen.values()), expected).pvalue > 0.001
    assert deal.reshuffled(1).stock[:4] == ("4H", "8S", "5S", "3H")


def test_a_reshuffle_fills_in_every_unseen_card():
    turned = MIDDLE.hidden().play("s-w")
    for position in turned, replace(MIDDLE, waste=("?", *MIDDLE.waste[1:])):
        check_position(shuffled := position.reshuffled(1))
        assert not shuffled.has_unseen_cards and len(shuffled.waste) == len(position.waste)
    assert len({turned.reshuffled(seed).waste[-1] for seed in range(20)}) > 5


@pytest.mark.parametrize(("position", "seed"), [(MIDDLE, -1), (MIDDLE, 1.5), (replace(MIDDLE, stock=("?",)), 1)])
def test_a_reshuffle_refuses_a_bad_seed_or_missing_cards(position, seed):
    with pytest.raises(kingsley.InputError):
        position.reshuffled(seed)


def test_chances_do_not_depend_on_the_stocks_order_or_on_the_other_positions():
    known = [played(seed, *setup, 40) for seed in (1, 2) for setup in SETUPS]
    found = kingsley.chances(iter(known))
    assert found.shape == (len(known),) and found.min() >= 0 and found.max() <= 1 and len(set(found)) > 10
    assert list(found) == [kingsley.chances([position.reshuffled(1)])[0] for position in known]
    assert list(found[::-1]) == list(kingsley.chances(position.hidden() for position in known[::-1]))
    assert kingsley.chances([]).shape == (0,)


def test_chances_tell_the_experts_wins_from_its_losses():
    deals = [kingsley.deal(seed, rules="pysol") for seed in range(1, 101)]
    rate = kingsley.rate(player="expert", positions=deals, details=True)
    found, is_won = kingsley.chances(deals), np.array([row["verdict"] == "won" for row in rate.results])
    assert found[is_won].mean() > found[~is_won].mean() + 0.05 and rate.low < found.mean() < rate.high
    won = ending("KQJ").play("r1-f1").play("r1-f1").play("r1-f1")
    assert list(kingsley.chances([won, ending("KQJ")])) == [1, 1]


def test_the_chance_after_an_unseen_card_is_the_mean_over_the_stock():
    deal = kingsley.deal(617, rules="pysol")
    dealing = [move for move in deal.legal_moves() if len(deal.play(move).stock) < len(deal.stock)]
    assert {move[0] for move in dealing} == {"s", "t", "w"}
    for move in dealing:
        stocks = (deal.stock[first:] + deal.stock[:first] for first in range(len(deal.stock)))
        each = kingsley.chances(replace(deal, stock=stock).play(move) for stock in stocks)
        assert kingsley.chances([deal.hidden().play(move)])[0] == pytest.approx(each.mean())


@pytest.mark.parametrize("player", ["greedy", "solver"])
def test_playouts_are_a_rate_over_reshuffles(player):
    found = [kingsley.playouts(each, player, 12, max_nodes=5000, details=True) for each in (MIDDLE, MIDDLE.hidden())]
    reshuffles = map(MIDDLE.reshuffled, range(1, 13))
    expected = kingsley.rate(positions=reshuffles, player=player, max_nodes=5000, details=True)
    assert found[0].results == found[1].results == expected.results and found[0].deals == 12


def test_a_blind_hint_is_that_of_the_hidden_table():
    assert kingsley.hint(MIDDLE, blind=True) == kingsley.hint(MIDDLE.hidden()) != kingsley.hint(MIDDLE)
    hidden = kingsley.format_position(MIDDLE.hidden())
    for options in ("", "--json"):
        blind = run(f"hint --blind --file - {options}", kingsley.format_position(MIDDLE))
        assert blind.stdout == run(f"hint --file - {options}", hidden).stdout
    assert "verdict" not in records(blind)[0]
