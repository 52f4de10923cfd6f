from dataclasses import replace

import pytest

import kingsley
from endings import FALSE_LOSSES
from kingsley.engine.search.common import EXHAUSTED, GAVE_UP, OVERRUN, RUNNING, WON
from kingsley.game.table import Table, replay
from kingsley.solving.encoding import start_at
from kingsley.solving.passes import Beam, DepthFirst, FullSweep
from kingsley.solving.proofs import Proof, proof_by_cases, proof_by_search
from naive import can_be_won, late_position
from sample_games import SETUPS, ending
from searching import outcome_of, solver_and_searcher


@pytest.fixture
def searcher():
    return solver_and_searcher(*SETUPS[0], memory=16)[1]


@pytest.fixture(scope="module")
def lost():
    endings = (late_position(seed, *SETUPS[0]) for seed in range(200))
    return next(each for each in endings if len(Table(each).legal_moves()) > 1 and can_be_won(each) is False)


def test_a_proof_cannot_be_made_up_or_moved_to_another_position(searcher, lost):
    with pytest.raises(TypeError):
        Proof(lost, "It looks lost.", object())
    with pytest.raises((TypeError, ValueError), match="seal"):
        replace(searcher.search(start_at(lost), 10**6), position=kingsley.deal(1))


def test_a_beam_that_runs_out_of_states_proves_nothing(searcher):
    beam, position = Beam(width=100, expansions=1000), FALSE_LOSSES[0]
    assert outcome_of(searcher, beam, position, 10**6) == EXHAUSTED
    assert proof_by_search(start_at(position), beam, EXHAUSTED, searcher.space) is None


@pytest.mark.parametrize("search", [DepthFirst(), FullSweep()])
def test_a_complete_search_proves_a_loss_only_if_it_ended_whole(searcher, lost, search):
    space = searcher.space
    assert (
        proof_by_search(start_at(lost), search, outcome_of(searcher, search, lost, 10**6), space).verdict
        == "unwinnable"
    )
    assert not any(
        proof_by_search(start_at(lost), search, outcome, space) for outcome in (RUNNING, WON, GAVE_UP, OVERRUN)
    )
    for space.meter.is_overrun, space.progress.dropped_states in ((True, 0), (False, 1)):
        assert proof_by_search(start_at(lost), search, EXHAUSTED, space) is None


def test_a_proof_by_cases_needs_every_case(searcher, lost):
    proofs = [searcher.search(start_at(replay(lost, [move]).position), 10**6) for move in Table(lost).legal_moves()]
    assert proof_by_cases(lost, [lost], proofs).position == lost
    won = replay(ending("KQJ"), ["r1-f1"] * 3).position
    for start, examined, known in ((lost, [lost], []), (kingsley.deal(1), [lost], proofs), (won, [won], [])):
        with pytest.raises(AssertionError, match="do not cover"):
            proof_by_cases(start, examined, known)
