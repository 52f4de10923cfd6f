from itertools import islice

import pytest
from hypothesis import given

from kingsley.coaching.commitments import lines_to_commitments, stage_of
from kingsley.game.table import Table, replay
from naive import late_position
from sample_games import SETUPS, first_quick, played, positions, quick
from searching import solver_and_searcher


@quick
@given(positions)
def test_a_move_is_a_commitment_exactly_if_it_cannot_be_undone_or_wins(position):
    for move in Table(position).legal_moves():
        after, (source, target) = replay(position, [move]), move.split("-")
        way_back = f"{target}-{source}"
        can_be_undone = way_back in after.legal_moves() and replay(position, [move, way_back]).position == position
        assert stage_of(after.position) >= stage_of(position)
        assert (stage_of(after.position) > stage_of(position)) == (after.is_won or not can_be_undone), move


@pytest.mark.parametrize(("game", "rules"), first_quick(8, sorted(SETUPS, key=lambda setup: setup[0] == "racing-aces")))
def test_the_engines_ways_end_with_their_only_commitment_on_real_piles(game, rules):
    searcher, checked = solver_and_searcher(game, rules, memory=16)[1], 0
    for position in (*(played(seed, game, rules, 20) for seed in (1, 2, 3)), late_position(1, game, rules)):
        for line in islice(lines_to_commitments(searcher, position, ()), 20):
            if moves := searcher.expander.expand(Table(position), line):
                assert stage_of(position) == stage_of(replay(position, moves[:-1]).position)
                assert stage_of(position) < stage_of(replay(position, moves).position)
                checked += 1
    assert checked >= 6
