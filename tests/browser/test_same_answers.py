"""The engine in a browser against the native one. Only the seconds may differ."""

import json
import re
from itertools import islice
from pathlib import Path

import pytest

import kingsley
from commands import records, run
from endings import FALSE_LOSSES, LOST_BY_LINKS, deep_ending
from hosting import SITE, only_in_chromium
from kingsley.game.rules import GAMES
from naive import can_be_won, late_positions
from sample_games import ALL_SETUPS, LOST_SEEDS, SAT_SETUPS, first_quick, greedys_game, played

WITH_PYSOL = [(game, "pysol") for game in GAMES]
STRICTEST = "pysol+no-take-back+no-transfer+no-reserve-parking"

# Hints seldom get as far as this entry, so it is asked directly.
WAYS = """
import kingsley
from kingsley.game.position import position_after
from kingsley.game.rules import GAMES
from kingsley.game.verification import parse_moves
from kingsley.solving.budget import Budget
from kingsley.solving.engine import borrowed_engine

ways = ""
for game in GAMES:
    deal = kingsley.deal(1, game, "pysol")
    for length in (0, 30, 60):
        position = position_after(deal, parse_moves(kingsley.solve(deal).moves[:length]))
        with borrowed_engine(deal.variant, Budget()) as engine:
            ways += str([list(map(str, way)) for way in engine.ways_to_irreversible_moves(position, [])])
"""


def agreed(library, name, subject, **options):
    """The answer, once it is known that the command gives the same."""
    flags = [re.sub("[A-Z]", r"-\g<0>", f"--{key}").lower() for key in options]
    flags = [flag if value is True else f"{flag}={value}" for flag, value in zip(flags, options.values(), strict=True)]
    subject = subject.to_json() if isinstance(subject, kingsley.Position) else subject
    source = subject if isinstance(subject, int) else "--file -"
    (native,) = records(run(f"{name} --json {' '.join(flags)} {source}", json.dumps(subject)))
    answer = library(name, subject, **options)
    assert answer | {"seconds": 0} == native | {"seconds": 0}, (name, subject, options)
    return answer


def ask_every_entry(library, seed, **variant):
    for method in "auto", "dfs":
        agreed(library, "solve", seed, method=method, maxNodes=60_000, **variant)
    agreed(library, "solve", seed, maxNodes=60_000, shortest=True, furthest=True, **variant)
    agreed(library, "hint", seed, maxNodes=60_000, **variant)
    assert 0 <= agreed(library, "hint", played(seed, *variant.values(), 25), blind=True, maxNodes=60_000)["chance"] <= 1
    agreed(library, "grade", seed, maxNodes=60_000, **variant)


def test_every_entry_of_every_game(library, browser):
    for game, rules in WITH_PYSOL:
        ask_every_entry(library, 1, game=game, rules=rules)
    assert agreed(library, "solve", 2, rules="pysol")["verdict"] == "unwinnable"
    only_in_chromium(browser)
    exec(WAYS, native := {})
    assert library.python(f"{WAYS}\nways") == native["ways"] and len(native["ways"]) > 500
    called = library.python("from kingsley.browser.calls import loaded_modules; ' '.join(loaded_modules)")
    compiled = {file.stem for file in SITE.parent.glob("site-work/kernels-*/*/*.so")}
    assert set(called.split()) == compiled and len(compiled) >= 20


@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "rules"), ALL_SETUPS)
def test_every_entry_under_every_rule(library, game, rules):
    for seed in 70_001, 70_002:
        ask_every_entry(library, seed, game=game, rules=rules)
    for seed in range(10):
        agreed(library, "solve", deep_ending(seed, game, rules), maxNodes=100_000)


@pytest.mark.parametrize("seed", [31_999, 32_000, 2**32, 2**53 - 1])
def test_a_seed_means_the_same_deal(library, seed):
    for game in GAMES:
        agreed(library, "deal", seed, game=game)


def test_a_loss_and_its_explanation_in_french(library):
    english, french = (agreed(library, "solve", LOST_SEEDS[0], language=each)["explanation"] for each in ("en", "fr"))
    assert english["cards"] == french["cards"] and english["text"] != french["text"]


def test_a_review(library):
    assert agreed(library, "review", 4, rules="pysol", moves="s-w,s-w,s-w,s-w")["turning_points"]


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", [2, 3])
def test_the_review_of_a_whole_game(library, seed):
    position, moves = greedys_game(seed)
    assert agreed(library, "review", {"position": position.to_json(), "moves": moves})["chances"]


def test_the_sat_model(library):
    assert agreed(library, "solve", LOST_BY_LINKS[0], method="sat")["proof"] == "sat"
    assert agreed(library, "solve", FALSE_LOSSES[0], method="sat")["verdict"] == "winnable"


@pytest.mark.exhaustive
def test_the_sat_model_in_turns_with_the_search(fresh_library, host):
    """The model's part arrives in the middle of the first deal that reaches it."""
    for seed in range(40_000_001, 40_000_005):
        assert agreed(fresh_library, "solve", seed, rules=STRICTEST)["verdict"] != "undecided"
    assert any(name.endswith("/sat.bin") for name, _ in host.sent)


@pytest.mark.parametrize(("game", "rules"), first_quick(1, ALL_SETUPS))
def test_endings_against_brute_force(library, game, rules):
    verdicts = set()
    for position in islice(late_positions(game, rules, 5000), 40):
        if (is_winnable := can_be_won(position)) is not None:
            verdicts.add(truth := "winnable" if is_winnable else "unwinnable")
            methods = ["auto", "dfs", *["sat"] * ((game, rules) in SAT_SETUPS)]
            assert {agreed(library, "solve", position, method=each)["verdict"] for each in methods} == {truth}
    assert "winnable" in verdicts


@pytest.mark.exhaustive
def test_no_position_that_a_fault_would_lose_is_lost(library):
    lines = (Path(__file__).parents[1] / "witnesses.jsonl").read_text().splitlines()
    for position in [*FALSE_LOSSES, *(kingsley.read_position(json.loads(line)["position"]) for line in lines)]:
        for method in "auto", "dfs":
            assert agreed(library, "solve", position, method=method)["verdict"] != "unwinnable"


@pytest.mark.exhaustive
@pytest.mark.parametrize("memory", [8, 3000])
def test_long_searches_with_little_memory_and_with_addresses_beyond_two_gigabytes(fresh_library, memory):
    for rules, seed in ("pysol", 8100154), ("wikipedia", 6000476):
        assert agreed(fresh_library, "solve", seed, rules=rules, maxNodes=1_500_000, memory=memory)["nodes"] > 100_000


def test_memory_that_is_used_again_is_zero(library, browser):
    only_in_chromium(browser)
    library("deal", 1)
    assert library.python("""
from kingsley.kernels.core.allocation import new_array

def is_zero_until_filled(size):
    array = new_array(size, "u1")
    is_zero = not array.any()
    array[:] = 255
    return is_zero

all(is_zero_until_filled(size) for size in (300_001, 5_000_003, 5_000_003, 40_000_000, 90_000_004, 7_000_000))""")


def test_arguments_of_other_types_are_refused(library, browser):
    """NumPy's own default is 32 bits there."""
    only_in_chromium(browser)
    library("solve", 1)
    code = """
import numpy as np
from kingsley.game.variant import find_variant
from kingsley.kernels.core.tree import new_meter, new_tree
from kingsley.solving.bridge.routing import Routes

Routes(find_variant(), new_tree(new_meter(), 8, 16, 8)).routed(np.array([1] * 8), np.zeros(0, np.int64))"""
    with pytest.raises(Exception, match="compiled for other arguments"):
        library.python(code)
