from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

import kingsley
from endings import FALSE_LOSSES
from kingsley.game.position import position_after, table_of
from kingsley.game.verification import parse_moves
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.search.slices import EXHAUSTED, GAVE_UP, OVERRUN, RUNNING, WON
from kingsley.sat.process import Refutation
from kingsley.sat.prover import decide
from kingsley.solving.bridge.encoding import start_at
from kingsley.solving.budget import Clock
from kingsley.solving.proving.model_turns import ask_sat
from kingsley.solving.proving.passes import Beam, DepthFirst, Pooled
from kingsley.solving.proving.proofs import Proof, proof_by_cases, proof_from, proof_from_unrestricted
from kingsley.solving.proving.searcher import PassReport
from naive import can_be_won, late_position
from sample_games import SETUPS, ending
from searching import new_engine, report_of


@pytest.fixture
def searcher():
    return new_engine(*SETUPS[0], memory=16).searcher


@pytest.fixture(scope="module")
def lost():
    endings = (late_position(seed, *SETUPS[0]) for seed in range(200))
    return next(each for each in endings if len(table_of(each).legal_moves()) > 1 and can_be_won(each) is False)


def test_no_proof_or_its_grounds_can_be_made_up_or_moved_to_another_position(searcher, lost):
    report, other = report_of(searcher, DepthFirst(), lost, 10**6), kingsley.deal(1)
    forgeries = [
        lambda: Proof(other, "It looks lost.", object()),
        lambda: Refutation(other, (), object()),
        lambda: PassReport(start_at(other), DepthFirst(), EXHAUSTED, None, True, object()),
        lambda: proof_from(SimpleNamespace(**vars(report) | {"start": start_at(other)})),
        lambda: proof_from(decide(lost)),
        lambda: replace(report, start=start_at(other)),
        lambda: replace(proof_from(report), position=other),
        lambda: replace(ask_sat(lost, Clock()).refutation, position=other),
    ]
    assert proof_from(report).position == lost
    for forge in forgeries:
        with pytest.raises((TypeError, ValueError), match=r"seal|only|proves nothing"):
            forge()


def test_an_engine_takes_no_position_of_other_rules(lost):
    with pytest.raises(ValueError, match="was given"):
        new_engine(lost.game, "written+no-take-back").decide(lost)


def test_a_beam_that_runs_out_of_states_proves_nothing(searcher):
    report = report_of(searcher, Beam(width=100, expansions=1000), FALSE_LOSSES[0], 10**6)
    assert (report.outcome, report.is_whole, proof_from(report)) == (EXHAUSTED, True, None)


@pytest.mark.parametrize("search", [DepthFirst(), Pooled()])
def test_a_complete_search_proves_a_loss_only_if_it_ended_whole(searcher, lost, search, monkeypatch):
    assert proof_from(report_of(searcher, search, lost, 10**6)).verdict == "unwinnable"
    for outcome, is_whole in ((RUNNING, True), (WON, True), (GAVE_UP, True), (OVERRUN, True), (EXHAUSTED, False)):
        kernel = Mock(return_value=(outcome, NO_LINE, 10**6, is_whole))
        monkeypatch.setattr("kingsley.solving.proving.searcher._kernel_for", Mock(return_value=(kernel, None)))
        assert proof_from(report_of(searcher, search, lost, 10**6)) is None


def test_a_proof_by_cases_needs_every_case(searcher, lost):
    proofs = [proof_from(report_of(searcher, DepthFirst(), lost.play(move), 10**6)) for move in lost.legal_moves()]
    assert proof_by_cases(lost, [lost], proofs).position == lost
    won = position_after(ending("KQJ"), parse_moves(["r1-f1"] * 3))
    for start, examined, known in ((lost, [lost], []), (kingsley.deal(1), [lost], proofs), (won, [won], [])):
        with pytest.raises(AssertionError, match="do not cover"):
            proof_by_cases(start, examined, known)


def test_a_proof_carries_over_only_to_the_same_cards_under_more_restrictions(searcher, lost):
    proof, stricter = (
        proof_from(report_of(searcher, DepthFirst(), lost, 10**6)),
        replace(lost, rules="written+no-transfer"),
    )
    strict_proof = proof_from_unrestricted(stricter, proof)
    assert strict_proof.position == stricter
    others = replace(lost, rules="refilled+no-transfer"), kingsley.deal(1, rules=stricter.rules)
    for position, known in ((lost, strict_proof), *((other, proof) for other in others)):
        with pytest.raises(AssertionError, match="says nothing"):
            proof_from_unrestricted(position, known)
