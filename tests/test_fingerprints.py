"""Numbers that a refactoring must not move."""

import pytest

import kingsley
from kingsley.analysis.bench import bench
from kingsley.solving.playing.players import PLAYERS
from sample_games import OPTION_SETUPS, SETUPS


def test_the_node_count_of_bench():
    """Change it only in a commit that means to change the search."""
    result = bench(rounds=1)
    assert {name: row["nodes"] for name, row in result["methods"].items()} == {"auto": 383_317, "dfs": 715_282}
    assert result["nodes"] == 1_098_599
    assert result["nodes_per_second"] == pytest.approx(result["nodes"] / result["seconds"])


@pytest.mark.parametrize(
    ("player", "play_version", "nodes"), [("casual", 1, 6971), ("greedy", 1, 8849), ("expert", 4, 1_383_590)]
)
def test_a_play_version_always_means_the_same_play(player, play_version, nodes):
    """If the nodes move, raise the play version: databases must not count two ways of playing together."""
    assert (PLAYERS[player].play_version, nodes_of(player, SETUPS)) == (play_version, nodes)


@pytest.mark.parametrize(("player", "play_version", "nodes"), [("greedy", 1, 16_090), ("expert", 4, 4_994_926)])
def test_so_it_does_under_options_and_presets(player, play_version, nodes):
    assert (PLAYERS[player].play_version, nodes_of(player, OPTION_SETUPS)) == (play_version, nodes)


def test_so_it_does_for_the_master():
    nodes = sum(kingsley.rate(player="master", rules=rules, deals=2, jobs=1).nodes for rules in ("written", "pysol"))
    assert (PLAYERS["master"].play_version, nodes) == (1, 3_441_502)


def nodes_of(player, setups):
    return sum(kingsley.rate(player=player, game=game, rules=rules, deals=5, jobs=1).nodes for game, rules in setups)
