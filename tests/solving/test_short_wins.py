from collections import deque
from itertools import islice
from statistics import mean

import pytest

import kingsley
from commands import records, run
from kingsley.game.position import position_after, table_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.solving.shortening import shorten_thoroughly
from naive import late_position
from sample_games import OPTION_SETUPS, SETUPS, ending, first_quick
from searching import new_engine


def fewest_by_brute_force(start, limit=1500):
    waiting, seen = deque([(start, 0)]), {up_to_symmetry(start)}
    while waiting and len(seen) < limit:
        position, moves = waiting.popleft()
        if position.is_won:
            return moves
        for child in (position_after(position, [move]) for move in table_of(position).legal_moves()):
            if (key := up_to_symmetry(child)) not in seen:
                seen.add(key)
                waiting.append((child, moves + 1))
    return None


def test_needless_moves_are_left_out():
    assert kingsley.solve(ending("KQJ")).moves == ("r1-f1",) * 3
    assert len(kingsley.solve(ending("KJQ")).moves) == 4


@pytest.mark.parametrize(("game", "rules"), [each for each in SETUPS if each[1] != "pysol-manual"])
def test_each_effort_gives_shorter_wins_and_the_same_verdicts_and_nodes(game, rules):
    engine, lengths = new_engine(game, rules, max_nodes=100_000), []
    for deal in (kingsley.deal(seed, game, rules) for seed in range(1, 9)):
        plain, usual, shortest = decisions = engine.decide(deal), engine.solve(deal), engine.solve(deal, shortest=True)
        assert len({(each.verdict, each.nodes) for each in decisions}) == 1
        if plain.moves:
            assert shortest.at_least <= len(shortest.moves) <= len(usual.moves) <= len(plain.moves)
            lengths.append([len(each.moves) for each in decisions])
    plain, usual, shortest = map(mean, zip(*lengths, strict=True))
    assert shortest < usual - 3 and usual < plain - 15


def test_wins_under_the_written_rules_have_at_most_200_moves_on_average():
    wins = [kingsley.solve(kingsley.deal(seed), max_nodes=50_000).moves for seed in range(1, 301)]
    assert mean(len(moves) for moves in wins if moves) <= 200


@pytest.mark.parametrize(("game", "rules"), OPTION_SETUPS)
def test_short_wins_keep_to_the_options(game, rules):
    """`solve` replays them."""
    engine = new_engine(game, rules, max_nodes=20_000)
    deals = (kingsley.deal(seed, game, rules) for seed in range(1, 200))
    wins = ((engine.solve(deal, shortest=True).moves, plain) for deal in deals if (plain := engine.decide(deal).moves))
    saved = [len(plain) - len(short) for short, plain in islice(wins, 3)]
    assert len(saved) == 3 and min(saved) >= 0


@pytest.mark.parametrize(("game", "rules"), first_quick(3, [each for each in SETUPS if each[0] != "racing-aces"][::2]))
def test_no_win_is_shorter_than_it_says_and_short_endings_get_their_shortest(game, rules):
    excess = []
    for position in (late_position(seed, game, rules, cards_left=6) for seed in range(25)):
        if (fewest := fewest_by_brute_force(position)) is not None:
            solution = kingsley.solve(position, shortest=True, max_nodes=100_000)
            assert solution.at_least <= fewest <= len(solution.moves)
            excess.append(len(solution.moves) - fewest)
    assert len(excess) >= 5 and excess.count(0) >= 0.9 * len(excess), excess


def test_a_time_limit_ends_the_shortening_and_keeps_the_win(monkeypatch):
    engine, usual = new_engine(*SETUPS[0], max_nodes=10**9), kingsley.solve(kingsley.deal(1))

    def late(*arguments):
        engine.clock.start(1e-9)
        return shorten_thoroughly(*arguments)

    monkeypatch.setattr("kingsley.solving.engine.shorten_thoroughly", late)
    assert 190 < len(engine.solve(kingsley.deal(1), shortest=True).moves) <= len(usual.moves)  # It has wins of 175.


def test_the_command_says_how_short_a_win_could_be():
    won, lost = records(run("solve 1 7 --json --shortest --max-nodes 100000"))
    assert (won["at_least"], lost["at_least"]) == (162, None) and len(won["moves"]) < 190
    assert "No win has fewer than 162 moves." in run("solve 1 --shortest --max-nodes 100000").stdout
    assert records(run("solve 1 --json"))[0]["at_least"] is None
    assert kingsley.solve(ending("KQJ"), shortest=True, method="sat").at_least == 3
