"""Both methods, and every bound alone, against the naive search."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice

import pytest

from endings import topped_up
from kingsley.game.rules import GAMES
from kingsley.game.variant import find_variant
from kingsley.kernels.kinds.interface import TwoWay
from kingsley.kernels.search.slices import EXHAUSTED, ONLY_POOLED, WON
from kingsley.solving.proving.passes import NOTHING_PRUNED, DepthFirst, Pooled
from naive import can_be_won, late_position, late_positions, needs_taking_back, needs_transfers
from sample_games import ALL_SETUPS, OPTION_SETUPS, PLAIN_SETUPS, SETUPS, has_options, sized
from searching import new_engine, outcome_of

RACING_RULES = "pysol", "pysol+cells=5+no-transfer", "pysol-manual+cells=4+no-take-back+no-reserve-parking"
# A third deck makes the naive search slow, and `test_many_late_positions` has every setup.
QUICK_SETUPS = [each for each in (*PLAIN_SETUPS, *OPTION_SETUPS) if each[0] != "racing-aces" or each[1] in RACING_RULES]


def compare(game, rules, positions):
    """Checks each position that the naive search decides, and counts the kinds that were among them."""
    engines = [new_engine(game, rules, method=method, memory=64) for method in ("auto", "dfs")]
    searcher, kinds = new_engine(game, rules, memory=64).searcher, Counter()
    for position in positions:
        winnable = can_be_won(position)
        if winnable is None:
            continue
        for engine in engines:
            assert engine.solve(position).verdict == ("winnable" if winnable else "unwinnable"), position
        assert not winnable or EXHAUSTED not in outcomes_with_each_rule(searcher, position, 20_000), position
        kinds["won" if winnable else "lost"] += 1
        if winnable and kinds["transfers"] < 3:
            kinds["transfers"] += needs_transfers(position)
        if winnable and kinds["taking back"] < 3:
            kinds["taking back"] += needs_taking_back(position)
    return kinds


def won_only_without(restriction, game, rules):
    free, restricted = (new_engine(game, name, max_nodes=3000) for name in (rules, f"{rules}+{restriction}"))
    for position in islice(late_positions(game, rules, 5000), 50_000):
        is_lost = restricted.decide(replace(position, rules=restricted.variant.rules_name)).verdict == "unwinnable"
        if is_lost and free.decide(position).moves:
            yield position


def outcome(searcher, position, search, nodes, **rules):
    searcher.pruning = replace(NOTHING_PRUNED, **rules)
    return outcome_of(searcher, search, position, nodes)


def outcomes_with_each_rule(searcher, position, nodes):
    yield outcome(searcher, position, DepthFirst(), nodes, needless_parking=True)
    yield outcome(searcher, position, DepthFirst(), nodes, deadlines=True)
    for visits in (1, 3):
        rules = {"needless_parking": True, "deadlines": visits == 1, "pooled_game": True, "visits_for_exits": visits}
        yield outcome(searcher, position, DepthFirst(), nodes, **rules)
        if isinstance(searcher.kind, TwoWay):
            yield from {outcome(searcher, position, Pooled(), nodes, **rules)} - {ONLY_POOLED}


@pytest.mark.parametrize(("game", "rules"), QUICK_SETUPS)
def test_late_positions(game, rules):
    kinds = compare(game, rules, topped_up(late_positions(game, rules), 40 if has_options(rules) else 60, 8, 6))
    assert kinds["won"] >= 5 and kinds["lost"] >= 3, kinds


@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "rules"), [*PLAIN_SETUPS, *OPTION_SETUPS])
def test_many_late_positions(game, rules):
    size = 250 if (game, rules) not in SETUPS else 600 if GAMES[game].decks == 2 else 1200
    positions = list(topped_up(late_positions(game, rules, 1000), size, wins=70, losses=90))
    if find_variant(game, rules).tableau_piles <= 2:  # Then few wins need these moves.
        for restriction in (name for name in ("no-transfer", "no-take-back") if name not in rules):
            positions += islice(won_only_without(restriction, game, rules), 3)
    kinds = compare(game, rules, positions)
    print(game, rules, dict(kinds))
    assert kinds["won"] >= 50 and kinds["lost"] >= 50, kinds
    assert kinds["transfers"] or "no-transfer" in rules, kinds
    assert kinds["taking back"] or "no-take-back" in rules, kinds


@sized(60, 1500, [setup for setup in ALL_SETUPS if GAMES[setup[0]].has_cells])
def test_bounds_change_no_verdict_in_longer_endings(game, rules, size):
    """These are beyond the naive search, so the reference is the engine with nothing pruned."""
    searcher, outcomes = new_engine(game, rules, memory=2000).searcher, Counter()  # Room for every waste's exits.

    positions = size // 3 if GAMES[game].reserves > 2 else size  # A third reserve makes each waste 14 times the work.
    endings = (late_position(seed, game, rules, cards_left=18 + seed % 20) for seed in count())
    for position in topped_up(endings, positions, wins=positions // 10, losses=positions // 10):
        expected = outcome(searcher, position, DepthFirst(), 200_000)
        if expected in (WON, EXHAUSTED):
            # A rule changes the order of the states, so a win that came early can take sixty times the nodes.
            assert set(outcomes_with_each_rule(searcher, position, 10**7)) == {expected}, position
            outcomes[expected] += 1
    assert min(outcomes[WON], outcomes[EXHAUSTED]) >= positions / 30, outcomes
