from itertools import islice

import pytest
from hypothesis import given

from kingsley.game.position import position_after, position_on, replay, table_of
from kingsley.solving.bridge.irreversible import stage_of
from naive import late_position
from sample_games import SETUPS, first_quick, played, positions, quick
from searching import new_engine


@quick
@given(positions)
def test_a_move_is_irreversible_exactly_if_it_cannot_be_undone_or_wins(position):
    for move in table_of(position).legal_moves():
        after, way_back = replay(position, [move]), move.reverse
        can_be_undone = way_back in after.legal_moves() and position_after(position, [move, way_back]) == position
        assert stage_of(position_on(after)) >= stage_of(position)
        assert (stage_of(position_on(after)) > stage_of(position)) == (after.is_won or not can_be_undone), move


@pytest.mark.parametrize(("game", "rules"), first_quick(8, sorted(SETUPS, key=lambda setup: setup[0] == "racing-aces")))
def test_the_engines_ways_end_with_their_only_irreversible_move_on_real_piles(game, rules):
    engine, checked = new_engine(game, rules, memory=16), 0
    for position in (*(played(seed, game, rules, 20) for seed in (1, 2, 3)), late_position(1, game, rules)):
        for moves in islice(engine.ways_to_irreversible_moves(position, ()), 20):
            assert stage_of(position) == stage_of(position_after(position, moves[:-1]))
            assert stage_of(position) < stage_of(position_after(position, moves))
            checked += 1
    assert checked >= 6
