"""Both methods, and every bound alone, against the naive search."""

from collections import Counter

import pytest

from kingsley.engine.search import EXHAUSTED, WON
from kingsley.engine.state import ALL_NEEDED, EVERY, UNSCORED
from kingsley.game.rules import GAMES
from kingsley.solving.budget import Budget
from kingsley.solving.encoding import encode
from kingsley.solving.schedule import Pass, depth_first
from kingsley.solving.solver import Solver
from naive import can_be_won, late_position, needs_shuffling, needs_taking_back
from sample_games import SETUPS


def compare(game, rules, seeds):
    """Checks each position that the naive search decides, and counts the kinds that were among them."""
    solvers = [Solver(Budget(method, memory=64)) for method in ("auto", "dfs")]
    searcher, kinds = solvers[0].searcher_for(game, rules), Counter()
    for seed in seeds:
        position = late_position(seed, game, rules)
        winnable = can_be_won(position)
        if winnable is None:
            continue
        for solver in solvers:
            assert solver.solve(position).verdict == ("winnable" if winnable else "unwinnable"), seed
        assert not winnable or EXHAUSTED not in outcomes_with_each_rule(searcher, position, 20_000), seed
        kinds["won" if winnable else "lost"] += 1
        if winnable and kinds["shuffling"] < 3:
            kinds["shuffling"] += needs_shuffling(position)
        if winnable and kinds["taking back"] < 3:
            kinds["taking back"] += needs_taking_back(position)
    return kinds


def outcome(searcher, position, search, nodes, deadlines=False, pools=False, visits_for_exits=0):
    usual = searcher.uses_deadlines, searcher.uses_pools, searcher.visits_for_exits
    searcher.uses_deadlines, searcher.uses_pools, searcher.visits_for_exits = deadlines, pools, visits_for_exits
    searcher.start_clock()
    result = searcher.run(search, encode(position), nodes)
    searcher.uses_deadlines, searcher.uses_pools, searcher.visits_for_exits = usual
    return result


def outcomes_with_each_rule(searcher, position, nodes):
    yield outcome(searcher, position, Pass(ALL_NEEDED, UNSCORED), nodes)
    yield outcome(searcher, position, depth_first(), nodes, pools=True)
    for visits in (0, 1, 3):
        for search in (Pass(EVERY, UNSCORED), depth_first()):
            yield outcome(searcher, position, search, nodes, deadlines=True, visits_for_exits=visits)


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_late_positions(game, rules):
    kinds = compare(game, rules, range(60))
    assert kinds["won"] >= 5 and kinds["lost"] >= 3, kinds


@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_many_late_positions(game, rules):
    positions = 600 if GAMES[game].decks == 2 else 1200  # With six cells, few endings are lost.
    kinds = compare(game, rules, range(1000, 1000 + positions))
    print(game, rules, dict(kinds))
    assert kinds["won"] >= 50 and kinds["lost"] >= 50 and kinds["shuffling"] and kinds["taking back"], kinds


@pytest.mark.parametrize(("game", "rules"), [setup for setup in SETUPS if not GAMES[setup[0]].builds_on_tableau])
@pytest.mark.parametrize("positions", [60, pytest.param(1500, marks=pytest.mark.exhaustive)])
def test_bounds_change_no_verdict_in_longer_endings(game, rules, positions):
    """These are beyond the naive search, so the reference is the engine with nothing pruned."""
    searcher, outcomes = Solver(Budget(memory=128)).searcher_for(game, rules), Counter()

    positions //= 3 if GAMES[game].reserves > 2 else 1  # A third reserve makes each waste 14 times the work.
    for seed in range(positions):
        position = late_position(seed, game, rules, cards_left=18 + seed % 20)
        expected = outcome(searcher, position, Pass(EVERY, UNSCORED), 200_000)
        if expected in (WON, EXHAUSTED):
            assert set(outcomes_with_each_rule(searcher, position, 10**6)) == {expected}, seed
            outcomes[expected] += 1
    assert outcomes[WON] >= positions / 30 and outcomes[EXHAUSTED] >= positions / 30, outcomes
