import csv
import json
import re
from itertools import groupby

import pytest

import kingsley
from commands import records, run
from kingsley.coaching import grades
from kingsley.game.position import MAX_SEED, position_after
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


def test_every_winnable_deal_has_the_level_that_the_page_shows():
    graded = records(run(f"grade {' '.join(map(str, range(1, 61)))} --json --jobs 2"))
    assert graded == [kingsley.grade(kingsley.deal(seed)).to_json() | {"seed": str(seed)} for seed in range(1, 61)]
    assert [record["seed"] for record in graded if record["level"] is None] == ["7", "34"]
    assert all(record["level"] == record["grade"] for record in graded if record["grade"])
    in_order = [
        record["level"] for record in sorted(graded, key=lambda record: record["percentile"]) if record["level"]
    ]
    assert [level for level, _ in groupby(in_order)] == ["easy", "fairly easy", "medium", "fairly hard", "hard"]


def test_grades_go_on_past_a_bad_record_and_into_a_table(tmp_path):
    lines = [json.dumps({"id": "=1+1"} | kingsley.deal(1).to_json()), "{}", json.dumps(kingsley.deal(7).to_json())]
    (file := tmp_path / "deals.jsonl").write_text("\n".join(lines))
    first, fault, last = records(run(f"grade --file {file} --keep-going --json --csv {tmp_path}/a.csv"), status=2)
    assert (fault["line"], last["verdict"]) == (2, "unwinnable")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [(row["id"], row["line"], row["level"]) for row in rows] == [("'=1+1", "1", first["level"]), ("", "3", "")]
    assert run(f"grade --file {file} --csv {file}").exit_code == 2 and file.read_text() == "\n".join(lines)
