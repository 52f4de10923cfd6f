"""Batches of seeds and positions that the caller gives, and their results as data."""

import csv
import json

import numpy as np
import pandas as pd
import pytest

import kingsley
from kingsley.present.ladder import ladder_text
from sample_games import LOST_SEEDS, ending

SEEDS = [71, 3, 10**20 - 1, 3, 34]


@pytest.mark.parametrize("player", ["solver", "greedy"])
def test_scattered_seeds_give_what_each_gives_alone(player, tmp_path):
    rate = kingsley.rate(player=player, seeds=iter(SEEDS), details=True, csv=tmp_path / "a.csv")
    alone = [kingsley.rate(player=player, first_seed=seed, deals=1, details=True).results[0] for seed in SEEDS]
    assert rate.results == alone and list(rate.seeds) == SEEDS and (rate.deals, rate.first_seed) == (5, None)
    assert [int(row["seed"]) for row in csv.DictReader((tmp_path / "a.csv").read_text().splitlines())] == SEEDS
    assert "5 deals, seeds as given" in ladder_text([rate])


def test_scattered_seeds_keep_their_places_in_chunks():
    seeds = np.arange(2400, 0, -1)
    backwards = kingsley.rate(seeds=seeds, max_nodes=2000, details=True).results
    assert backwards[::-1] == kingsley.rate(deals=2400, max_nodes=2000, details=True).results
    assert backwards[-100:][::-1] == kingsley.rate(deals=100, max_nodes=2000, details=True).results


@pytest.mark.parametrize("seeds", [range(5, 9), [5, "6", np.int64(7), 8], pd.Series([5, 6, 7, 8])])
def test_consecutive_seeds_are_a_range_that_a_database_keeps(seeds, db):
    rate = kingsley.rate(seeds=seeds, db=db)
    assert rate.seeds == range(5, 9) and kingsley.report(db) == [rate]


def test_results_make_a_table_and_stay_out_of_the_json(db):
    kingsley.rate(deals=20, db=db)  # Stored results count too.
    rate = kingsley.rate(deals=40, db=db, details=True)
    table = pd.DataFrame(rate.results)
    assert list(table.columns) == ["seed", "verdict", "nodes"] and table.nodes.sum() == rate.nodes
    assert list(table.seed[table.verdict == "unwinnable"]) == LOST_SEEDS[:2] and rate.share == 38 / 40
    plain = kingsley.rate(deals=1)
    assert plain.results is None and rate.to_json().keys() == plain.to_json().keys() and hash(rate)


def test_positions_are_numbered_and_a_files_keep_their_ids(tmp_path):
    positions = [ending("KQJ"), kingsley.deal(7), kingsley.deal(1).play("s-w")]
    rate = kingsley.rate(positions=iter(positions), details=True)
    assert [(row["id"], row["verdict"][0]) for row in rate.results] == [(1, "w"), (2, "u"), (3, "w")]
    assert "3 given positions" in ladder_text([rate])
    lines = (
        json.dumps({"id": name} | position.to_json()) for name, position in zip(["=a", 1.5], positions, strict=False)
    )
    (tmp_path / "f").write_text("\n".join(lines))
    assert [row["id"] for row in kingsley.rate(file=tmp_path / "f", details=True).results] == ["=a", 1.5]


def test_a_comparison_takes_seeds_or_positions():
    rules = ["written", "written+no-waste-parking"]
    by_seeds = kingsley.compare(rules=rules, seeds=iter([9, 2, 7, 4]), max_nodes=20_000, details=True)
    by_positions = kingsley.compare(rules=rules, positions=map(kingsley.deal, [9, 2, 7, 4]), max_nodes=20_000)
    assert by_seeds.second.nodes == by_positions.second.nodes != by_positions.first.nodes == by_seeds.first.nodes
    assert [row["seed"] for row in by_seeds.second.results] == [9, 2, 7, 4]
    players = kingsley.compare(player=["solver", "casual"], positions=[kingsley.deal(1, "racing-aces")])
    assert (players.first.game, players.first.won) == ("racing-aces", 1)
    with pytest.raises(kingsley.InputError, match=r"position 1: .* has 3 tableau piles"):
        kingsley.compare(rules=["written", "written+cells=3"], positions=[kingsley.deal(1)])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seeds": []}, "seeds is empty"),
        ({"seeds": range(0)}, "seeds is empty"),
        ({"seeds": "617"}, "must be a list"),
        ({"seeds": range(3)}, "bad seed 0"),
        ({"seeds": [1], "deals": 1000}, "deals is for a range"),
        ({"seeds": [1], "precision": 0.1}, "precision is for a range"),
        ({"seeds": [1], "positions": [kingsley.deal(1)]}, "either positions or seeds"),
        ({"seeds": [2, 1], "db": "a.db"}, "db is for a range"),
        ({"positions": kingsley.deal(1)}, "must be a list"),
        ({"positions": [kingsley.deal(1), 2]}, "position 2: expected a Position"),
        ({"positions": [kingsley.deal(1).hidden()]}, "playouts"),
        ({"positions": [kingsley.deal(1), kingsley.deal(1, rules="pysol")]}, "position 2 is"),
        ({"positions": [kingsley.deal(1)], "rules": "pysol"}, "written rules, and not"),
    ],
)
def test_deals_that_cannot_be_played_are_refused(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(kingsley.InputError, match=cause):
        kingsley.rate(**options)
    assert not list(tmp_path.iterdir())
