import csv
import os
import random
import subprocess
import sys
import threading
from functools import partial

import numpy as np
import pytest

import kingsley
from kingsley.solving.playing.players import MOVE_LIMIT


def first_fit(position):
    moves = position.legal_moves()
    return next((move for move in moves if move[0] != "f" and "-f" in move), "s-w" if position.stock else None)


def replaying(line):
    return partial(lambda moves, _: next(moves, None), iter(line))


def test_a_position_lists_its_moves_and_plays_them():
    start = kingsley.deal(1, rules="pysol")
    assert isinstance(start.legal_moves(), tuple) and "s-w" in start.legal_moves()
    position = start
    for move in kingsley.solve(start).moves:
        assert move in position.legal_moves()
        position = position.play(move.upper())
    assert position.is_won and start == kingsley.deal(1, rules="pysol")


@pytest.mark.parametrize("move", ["s-f1", "r1-r2", "r9-f1", "", "w", 5, None])
def test_an_illegal_move_is_an_input_error(move):
    with pytest.raises(kingsley.InputError):
        kingsley.deal(1).play(move)


def test_a_function_wins_by_legal_moves_and_loses_by_giving_up():
    line = kingsley.solve(kingsley.deal(1)).moves
    won, lost = (kingsley.rate(player=replaying(moves), deals=1) for moves in (line, line[:-1]))
    assert (won.won, won.nodes, lost.lost, lost.nodes) == (1, len(line), 1, len(line) - 1)


@pytest.mark.parametrize("rules", ["written", "pysol+cells=2"])
def test_a_function_never_sees_the_stock_and_can_look_ahead(rules):
    stocks = []

    def watcher(position):
        stocks.append(position.stock)
        assert all(isinstance(position.play(move).legal_moves(), tuple) for move in position.legal_moves())
        return first_fit(position)

    kingsley.rate(player=watcher, deals=2, rules=rules)
    assert set(sum(stocks, ())) == {"?"} and len(stocks[0]) == len(kingsley.deal(1, rules=rules).stock)


@pytest.mark.parametrize("move", ["r1-r2", 7])
def test_an_illegal_move_names_the_seed_and_the_move(move):
    with pytest.raises(kingsley.InputError, match=f"seed 41, move 3: the player's {move!r} is illegal"):
        kingsley.rate(player=replaying(["s-w", "s-w", move]), first_seed=41)


def test_a_functions_own_error_comes_through_with_the_seed():
    with pytest.raises(ZeroDivisionError) as caught:
        kingsley.rate(player=lambda position: 1 / 0, first_seed=41)
    assert "seed 41" in caught.value.__notes__[0]


def test_a_function_that_circles_loses_at_the_limit():
    def circling(position):
        return next((move for move in position.legal_moves() if "t" in move and "f" in move), "s-w")

    seed = next(seed for seed in range(1, 99) if any("t" in move for move in kingsley.deal(seed).legal_moves()))
    rate = kingsley.rate(player=circling, first_seed=seed, deals=1)
    assert (rate.lost, rate.nodes) == (1, MOVE_LIMIT)


def test_functions_share_a_ladder_under_names_of_their_own(tmp_path):
    def greedy(position):
        return None

    formula = partial(first_fit)
    formula.__name__ = "=SUM(A1)"
    rates = kingsley.ladder([first_fit, greedy, "greedy", first_fit, formula], deals=3, csv=tmp_path / "deals.csv")
    names = ["greedy", "first_fit", "greedy_2", "first_fit_2", "SUMA1"]
    assert [rate.player for rate in rates] == names
    assert [row["player"] for row in csv.DictReader((tmp_path / "deals.csv").read_text().splitlines())][::3] == names
    assert "first_fit\nsees face-up cards" in [
        t.get_text() for t in kingsley.plot_ladder(rates).axes[0].get_yticklabels()
    ]


def test_a_function_is_not_stored(tmp_path):
    with pytest.raises(kingsley.InputError, match="function"):
        kingsley.rate(player=first_fit, db=tmp_path / "x")
    assert not list(tmp_path.iterdir())


def in_a_process(function, parent):
    """It plays as the function does, but gives up at once in the test's own process."""
    return lambda position: None if os.getpid() == parent else function(position)


def rows(player, **options):
    return kingsley.rate(player=player, details=True, **options).results


@pytest.mark.parametrize(
    "deals", [{"deals": 24}, {"seeds": [9, 10**20 - 1, 9, 4]}, {"positions": [kingsley.deal(n) for n in (5, 3, 8)]}]
)
def test_other_processes_give_the_same_results(deals, caplog):
    alone = rows(first_fit, **deals)
    assert rows(first_fit, jobs=2, **deals) == alone and len({row["nodes"] for row in alone}) > 1
    assert rows(in_a_process(first_fit, os.getpid()), jobs=2, **deals)[1:] == alone[1:]
    assert not caplog.records


SEEN = []


def keeps_a_global(position):
    SEEN.append(position)
    return first_fit(position) if len(SEEN) % 100 else None


class Tiring:
    """Its state changes only in one late deal, and it then gives every game up."""

    def __init__(self):
        self.is_tired = False

    def __call__(self, position):
        self.is_tired |= position == kingsley.deal(15).hidden()
        return None if self.is_tired else first_fit(position)


def draws_at_random(position):
    return first_fit(position) if random.random() < 0.98 else None


def draws_from_numpy_late(position):
    is_first_deal = not position.reserves[0] or position.reserves[0][:1] == ("3D",)
    return first_fit(position) if is_first_deal or np.random.random() < 0.98 else None


def holding(lock):
    return lambda position: lock and first_fit(position)


@pytest.mark.parametrize(
    ("new_player", "cause"),
    [
        (lambda: keeps_a_global, "keeps a state"),
        (Tiring, "keeps a state"),
        (lambda: draws_at_random, "random generator"),
        (lambda: draws_from_numpy_late, "random generator"),
        (lambda: holding(threading.Lock()), "cannot be pickled"),
    ],
)
def test_a_function_with_a_state_plays_as_it_would_alone(new_player, cause, caplog):
    def play(**options):
        SEEN.clear()
        random.seed(1)
        np.random.seed(1)
        return rows(player := new_player(), deals=30, **options), len(SEEN), getattr(player, "is_tired", None)

    alone = play()
    assert not caplog.records
    assert play(jobs=2) == alone and cause in caplog.text


def test_an_error_in_another_process_is_that_of_the_first_bad_seed():
    bad_deals = [kingsley.deal(seed).hidden() for seed in (12, 13)]
    with pytest.raises(ZeroDivisionError) as caught:
        kingsley.rate(player=lambda position: 1 / 0 if position in bad_deals else None, deals=30, jobs=2)
    assert "seed 12" in caught.value.__notes__[0]


def test_a_script_needs_no_guard_and_leaves_no_process(tmp_path):
    script = """
import os, psutil, kingsley
print("begun", flush=True)
PARENT = os.getpid()
def turner(position):
    return "s-w" if position.stock and os.getpid() != PARENT else None
print(kingsley.rate(player=turner, deals=11, jobs=2).nodes)
print([child for child in psutil.Process().children() if "resource_tracker" not in str(child.cmdline())])
"""
    (tmp_path / "script.py").write_text(script)
    ended = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (ended.stdout.split(), ended.stderr) == (["begun", str(10 * len(kingsley.deal(1).stock)), "[]"], "")
