"""No search proves a border position lost, and each planted fault makes one do so."""

from functools import cache
from itertools import islice

import pytest

import kingsley
from borders import border_positions, searches_that_lose, witnesses
from planted_faults import FAULTS, faults_that_show, run_with_faults
from reference_data import position_of, recorded
from sample_games import ALL_SETUPS, sized
from searching import new_engine


@sized(
    60,
    900,
    also_quick=[("acey-and-kingsley", "refilled"), ("acey-and-kingsley", "written+no-waste-parking")],
    setups=[*ALL_SETUPS, ("acey-and-kingsley", "refilled")],
)
def test_no_search_loses_a_border_position(game, rules, size):
    searcher = new_engine(game, rules, memory=64).searcher
    for position in islice(border_positions(game, rules), size if game != "deuces-and-queens" else size // 10):
        assert not searches_that_lose(searcher, position), kingsley.format_position(position)


def test_nor_one_of_the_shared_cases():
    searchers = cache(lambda names: new_engine(*names, memory=64).searcher)
    for case in recorded("border-wins.jsonl", "cases"):
        position = position_of(case["position"])
        kingsley.verify(position, case["win"].split())
        assert not searches_that_lose(searchers(position.variant.names), position), case
        assert kingsley.solve(position).verdict == "winnable"


@pytest.mark.parametrize("fault", FAULTS)
def test_nor_the_witness_of_a_fault(fault):
    position = kingsley.read_position(witnesses()[fault]["position"])
    kingsley.verify(position, kingsley.solve(position).moves)
    assert not searches_that_lose(new_engine(*position.variant.names, memory=128).searcher, position)


def test_each_planted_fault_loses_its_witness():
    """If one does not, `python tests/planted_faults.py` finds it another."""
    assert run_with_faults(faults_that_show, is_compiled=False) == list(FAULTS)
