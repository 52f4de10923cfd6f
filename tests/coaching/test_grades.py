import re

import pytest

import kingsley
from commands import records, run
from kingsley.coaching import grades
from kingsley.game.dealing import MAX_SEED
from kingsley.game.position import position_after
from kingsley.game.variant import find_variant
from kingsley.solving.bridge.encoding import encode
from kingsley.solving.playing.strategies import Casual, Expert, Greedy

WRITTEN = find_variant("acey-and-kingsley", "written")


def test_deals_are_winnable_and_players_who_did_not_grade_them_win_the_easy_ones_most():
    casual, expert, casuals, experts = Casual(WRITTEN), Expert(WRITTEN), {}, {}
    for grade in ("easy", "medium", "hard"):
        deals = list(map(kingsley.deal, kingsley.find(grade, 25, first_seed=80_001)))
        assert {kingsley.solve(deal).verdict for deal in deals} == {"winnable"}
        casuals[grade] = sum(casual.play(encode(deal), seed).is_won for deal in deals for seed in range(100, 140))
        experts[grade] = sum(expert.play(encode(deal), 0).is_won for deal in deals)
    assert casuals["easy"] > 5 * casuals["medium"] >= 5 * casuals["hard"] and experts["easy"] > experts["hard"] + 3


def test_the_measure_counts_the_cards_that_are_not_home():
    for variant in (WRITTEN, find_variant("deuces-and-queens", None)):
        greedy, start = Greedy(variant), kingsley.deal(1, *variant.names)
        ends = [position_after(start, greedy.game_from(start, seed)) for seed in range(2)]
        assert (
            greedy.cards_left(start, 2) == sum(variant.game.cards - sum(map(len, end.foundations)) for end in ends) > 0
        )


def test_a_grade_does_not_depend_on_where_the_search_begins():
    seeds = kingsley.find("hard", 3, 50, "aces-and-kings", "written+cells=3")
    line = (
        f"find --json --grade hard --count 2 --first-seed {seeds[0] + 1} --game aces-and-kings --rules written+cells=3"
    )
    assert records(run(line)) == [{"seed": str(seed), "grade": "hard"} for seed in seeds[1:]]


def test_a_search_that_finds_nothing_ends_with_the_cause(monkeypatch):
    monkeypatch.setattr(grades, "_MAX_SEEDS_WITHOUT_FIND", 30)
    with pytest.raises(kingsley.InputError, match="among seeds 1 to 30"):
        kingsley.find("hard", rules="pysol+cells=1+no-transfer")
    with pytest.raises(kingsley.InputError, match="seeds ran out"):
        kingsley.find(first_seed=MAX_SEED - 3)
    with pytest.raises(kingsley.InputError, match="easy, medium or hard"):
        kingsley.find("fiendish")


def test_a_deal_is_graded_as_find_has_it():
    for grade, (least, most) in {"easy": (0, 10), "medium": (44, 55), "hard": (89, 100)}.items():
        seeds = " ".join(map(str, kingsley.find(grade, 4, 300, rules="pysol")))
        for record in records(run(f"grade {seeds} --rules pysol --json")):
            assert (record["verdict"], record["grade"]) == ("winnable", grade) and least <= record["percentile"] <= most


def test_a_deal_between_the_grades_or_not_won_has_none():
    between, lost = records(run("grade 617 7 --json"))
    assert (between["seed"], between["grade"], lost["verdict"], lost["grade"]) == ("617", None, "unwinnable", None)
    assert 10 < between["percentile"] < 45 and lost["percentile"] >= 90
    assert kingsley.grade(kingsley.deal(1), max_nodes=1) == kingsley.Grade("undecided", 54, None)


def test_her_own_deal_is_graded_whatever_its_suits():
    text = kingsley.format_position(kingsley.deal(617))
    (record,) = records(run("grade --file - --json", re.sub(r"\b(\w)[CSHD]\b", r"\1", text)))
    assert record == kingsley.grade(kingsley.deal(617)).to_json()
    assert "unseen cards" in run("grade --file -", text.partition("Stock")[0] + "Stock: ?").stderr
