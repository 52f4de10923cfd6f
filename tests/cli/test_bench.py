import json

import pytest

from commands import records, run
from kingsley.analysis.bench import compare, timings_of

QUICK = "bench --deals 1 --rounds 3"


def result_with(times, nodes=1000, control=1.0):
    row = {"deals": 4, "nodes": nodes, "seconds": times[0], "cpu_rounds": times}
    return row | {"control_seconds": control, "methods": {"auto": row, "dfs": row}}


def change(now, saved):
    return compare(timings_of(now), timings_of(saved))["total"]


def test_it_reports_cpu_time_beside_the_clock():
    [result] = records(run(f"{QUICK} --json"))
    assert result["cpu_seconds"] == sorted(result["cpu_rounds"])[1] > 0
    by_method = zip(*(row["cpu_rounds"] for row in result["methods"].values()), strict=True)
    assert result["cpu_rounds"] == pytest.approx(list(map(sum, by_method)))
    assert "CPU seconds" in run(QUICK).stdout


@pytest.mark.parametrize(
    ("times", "control", "word"),
    [
        ([0.5, 0.55, 0.6], 1.0, "faster"),
        ([1.5, 1.6, 2.5], 1.0, "slower"),
        ([0.5, 0.55, 1.0], 1.0, "within noise"),
        ([0.5, 0.55, 0.6], 0.5, "within noise"),  # The whole machine is faster.
        ([1.5, 1.6, 1.7], 1.5, "within noise"),
        ([0.5], 1.0, "noise unknown"),
    ],
)
def test_a_change_must_stand_out_from_the_noise(times, control, word):
    assert change(result_with(times, control=control), result_with([1.0, 1.1, 1.2]))["change"] == word


def test_a_saved_result_sets_the_size_and_shows_the_same_search(tmp_path):
    saved = tmp_path / "saved.json"
    saved.write_text(run("bench --deals 2 --rounds 3 --json").stdout)
    [result] = records(run(f"bench --compare {saved} --json"))
    assert result["deals"] == 8 and all(row["same_nodes"] for row in result["comparison"].values())
    assert run(f"bench --compare {saved}").stdout.count(" same ") == 3
    assert "saved with --deals 2, not 3" in run(f"bench --deals 3 --compare {saved}").stderr


def test_a_result_of_version_1_0_can_be_compared():
    row = {
        "deals": 2,
        "decided": 2,
        "nodes": 10**7,
        "seconds": 100.0,
        "nodes_per_second": 1e5,
        "deals_per_second": 0.02,
    }
    saved = row | {"deals": 4, "compile_seconds": 1.0, "methods": {"auto": row, "dfs": row}}
    total = records(run(f"{QUICK} --compare - --json", json.dumps(saved)))[0]["comparison"]["total"]
    assert (total["change"], total["same_nodes"]) == ("noise unknown", False) and total["nodes_ratio"] < 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("method deals decided", "as `kingsley bench --json` prints"),
        ('{"verdict": "winnable"}', "expected one result of"),
        ('{"methods": {"auto": [], "dfs": 3}}', "expected one result of"),
        (json.dumps(result_with([0.0])), "above 0"),
        (json.dumps(result_with([float("nan")])), "above 0"),
        (json.dumps(result_with(["fast"])), "expected one result of"),
        (2 * (json.dumps(result_with([1.0])) + "\n"), "found several"),
    ],
)
def test_anything_else_is_refused(text, cause):
    result = run("bench --compare -", text)
    assert result.exit_code == 2 and cause in result.stderr and not result.stdout
