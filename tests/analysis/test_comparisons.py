import csv
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.stats import bootstrap

import kingsley
from commands import records, run
from kingsley.analysis.intervals import paired_low


def paired_interval(both, only_first, only_second, neither, confidence=0.95):
    return (
        paired_low(both, only_first, only_second, neither, confidence),
        -paired_low(both, only_second, only_first, neither, confidence),
    )


@pytest.mark.parametrize(
    ("table", "limits"),
    [((36, 12, 2, 0), (0.0569, 0.3404)), ((20, 12, 2, 16), (0.0562, 0.3292)), ((36, 14, 0, 0), (0.1528, 0.4167))],
)
def test_limits_agree_with_table_three_of_newcombes_paper(table, limits):
    """The figures are those that several other implementations quote from it."""
    assert paired_interval(*table) == pytest.approx(limits, abs=1e-4)


@pytest.mark.parametrize("table", [(1700, 160, 40, 100), (60, 90, 250, 1600), (900, 300, 0, 800)])
def test_limits_agree_with_scipys_paired_bootstrap_on_large_samples(table):
    differences = np.repeat([0, 1, -1, 0], table)
    expected = bootstrap([differences], np.mean, n_resamples=4000, rng=1).confidence_interval
    assert paired_interval(*table) == pytest.approx(expected, abs=0.08 * (expected.high - expected.low))


@pytest.mark.parametrize("shares", [(0.96, 0.02, 0, 0.02), (0.005, 0.02, 0.065, 0.91), (0.4, 0.1, 0.1, 0.4)])
@pytest.mark.parametrize("deals", [100, 1000])
def test_the_interval_covers_the_difference(shares, deals):
    limits = [paired_interval(*table) for table in np.random.default_rng(1).multinomial(deals, shares, 2000).tolist()]
    assert np.mean([low <= shares[1] - shares[2] <= high for low, high in limits]) >= 0.935


def test_every_small_table_has_an_interval_around_its_difference():
    for table in filter(any, product(range(6), repeat=4)):
        low, high = paired_interval(*table)
        assert -1 <= low <= (table[1] - table[2]) / sum(table) <= high <= 1 and low < high


def test_undecided_deals_count_against_either_claim(script):
    found = kingsley.compare(player=["solver", "casual"], deals=300, max_nodes=100)
    assert (found.only_first, found.only_second, found.undecided, found.difference) == (0, 0, 30, -20 / 300)
    assert (found.low, found.high) == (paired_interval(180, 0, 20, 100)[0], paired_interval(200, 10, 0, 90)[1])
    assert "do not show" in run("compare --player solver --player casual --deals 300 --max-nodes 100").stdout


def test_two_rules_are_paired_by_seed_and_stored_apart(tmp_path):
    rules, db, file = ["written+cells=2", "written"], tmp_path / "r.db", tmp_path / "deals.csv"
    line = f"compare --rules cells=2 --rules written --player greedy --deals 2000 --db {db} --csv {file}"
    (found,) = records(run(f"{line} --json"))
    assert " ".join(found) == "first second deals only_first only_second undecided difference low high"
    verdicts = [row["verdict"] for row in csv.DictReader(file.read_text().splitlines())]
    pairs = Counter(zip(verdicts[:2000], verdicts[2000:], strict=True))
    assert (found["only_first"], found["only_second"]) == (pairs["won", "lost"], pairs["lost", "won"])
    assert found["low"] < found["difference"] < found["high"] < 0
    for side, name in zip(("first", "second"), rules, strict=True):
        alone = kingsley.rate(rules=name, player="greedy", deals=2000)
        assert replace(alone, seconds=found[side]["seconds"]).to_json() == found[side]
    assert [(rate.rules, rate.deals) for rate in kingsley.report(db)] == [(name, 2000) for name in rules[::-1]]
    assert "So more deals are won with written." in run(line).stdout.replace("\n", " ")


@pytest.mark.parametrize(
    "options",
    ["", "--rules pysol", "--rules pysol --rules written --player casual --player greedy", "--rules pysol " * 3],
)
def test_exactly_one_thing_differs(script, options):
    result = run(f"compare {options}")
    assert result.exit_code == 2 and "two rules" in result.stderr and not script.played


def test_a_repeated_rules_in_rate_means_the_last(script):
    assert [each["rules"] for each in records(run("rate --rules written --rules pysol --deals 1 --json"))] == ["pysol"]
