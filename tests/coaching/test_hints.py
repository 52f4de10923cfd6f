import re
from dataclasses import replace

import pytest

import kingsley
from commands import records, run
from kingsley.game.position import piles_of, position_after, unseen_ranks
from kingsley.game.verification import parse_moves
from kingsley.solving.engine import Engine
from naive import late_position, needs_taking_back
from sample_games import ALL_SETUPS, OPTION_SETUPS, SETUPS, ending, first_quick, sized
from searching import new_engine

WON = position_after(ending("KQJ"), parse_moves(["r1-f1"] * 3))


def follow_hints(position, shown=lambda position: position, **budget):
    """The position in which the hints end. No position may come twice."""
    seen = {position}
    while (hint := kingsley.hint(shown(position), alternatives=0, **budget)).move:
        assert hint.verdict == (None if len(unseen_ranks(shown(position))) > 1 else "winnable")
        position = position.play(hint.move)
        assert position not in seen
        seen.add(position)
    return position


def winnable(positions, max_nodes=50_000):
    return (position for position in positions if kingsley.solve(position, max_nodes=max_nodes).verdict == "winnable")


@sized(10_000, 60_000)
def test_following_the_hints_wins_a_winnable_deal(game, rules, size):
    """The size is the nodes in which a deal must be won. Larger ones bring harder deals, and more of them."""
    positions = winnable((kingsley.deal(seed, game, rules) for seed in range(1, 300)), size)
    for _ in range(max(size // 10_000, 1)):
        assert follow_hints(next(positions)).is_won


@pytest.mark.parametrize("rules", ["pysol", "pysol-manual"])
def test_hints_do_not_tangle_built_piles(rules):
    assert follow_hints(kingsley.deal(3, "deuces-and-queens", rules)).is_won


def test_hints_leave_a_circle_that_the_solvers_first_moves_make():
    engine = new_engine("deuces-and-queens", None)

    def follow_first_moves(position):
        seen = set()
        while position not in seen and not position.is_won:
            seen.add(position)
            position = position_after(position, engine.decide(position).moves[:1])
        return position

    ends = (follow_first_moves(kingsley.deal(seed, "deuces-and-queens")) for seed in range(2, 20))
    assert follow_hints(next(end for end in ends if not end.is_won)).is_won


@pytest.mark.parametrize(("game", "rules"), first_quick(16, ALL_SETUPS))
def test_following_the_hints_wins_a_tight_ending(game, rules):
    positions = list(winnable(late_position(seed, game, rules) for seed in range(20)))
    assert positions and all(follow_hints(position).is_won for position in positions)


@pytest.mark.exhaustive
@pytest.mark.parametrize("budget", [{"method": "sat"}, {"method": "exact", "max_nodes": 1}])
def test_following_the_sat_models_hints_wins_an_ending_that_needs_a_card_taken_back(budget):
    position = late_position(346, *SETUPS[0])
    assert needs_taking_back(position)
    assert follow_hints(position, **budget).is_won


@pytest.mark.parametrize(
    ("game", "rules"), first_quick(2, [*SETUPS[:2], SETUPS[-3], SETUPS[-1], *OPTION_SETUPS[3:7:3]])
)
def test_advice_about_an_unseen_stock_plays_the_game_out(game, rules):
    def shown(position):  # Once the solver takes over, this test has seen enough.
        return position.hidden() if len({card[0] for card in position.stock}) > 1 else WON

    assert len({card[0] for card in follow_hints(kingsley.deal(3, game, rules), shown).stock}) == 1


def test_advice_has_no_verdict_and_allows_forgotten_cards():
    position = position_after(kingsley.deal(1), parse_moves(["s-w"] * 5))
    hint = kingsley.hint(replace(position.hidden(), waste=("?", "?", *position.waste[2:])))
    assert hint.verdict is None and 0 < hint.chance < 1
    assert hint.move in position.legal_moves()


def test_advice_that_has_no_move_does_not_call_the_game_lost():
    def shown(position):
        is_in_doubt = len(position.waste) > 2 and position.waste[0][0] != position.waste[1][0]
        return replace(position, waste=("?", "?", *position.waste[2:])) if is_in_doubt else WON

    ends = (shown(follow_hints(late_position(seed, *SETUPS[0]), shown)) for seed in range(200))
    hint = kingsley.hint(next(end for end in ends if end != WON and end.legal_moves()))
    assert hint.verdict is None and "may still be a way" in hint.reason


def test_a_won_or_lost_game_has_no_move():
    lost = next(p for seed in range(99) if kingsley.solve(p := late_position(seed, *SETUPS[0])).verdict == "unwinnable")
    assert [(hint.move, hint.verdict) for hint in map(kingsley.hint, (WON, lost))] == [
        (None, "winnable"),
        (None, "unwinnable"),
    ]


def test_an_undecided_game_gets_advice():
    position = kingsley.deal(1)
    hint = kingsley.hint(position, max_nodes=10)
    assert hint.verdict == "undecided" and "not known" in hint.reason and hint.move in position.legal_moves()


@pytest.mark.parametrize(("seed", "answer"), [(10_000_335, ("s-w", "undecided")), (10_000_151, (None, "unwinnable"))])
def test_with_only_one_move_the_search_is_brief(seed, answer, monkeypatch):
    decide, searches = Engine.decide, []
    monkeypatch.setattr(Engine, "decide", lambda *arguments: searches.append(decide(*arguments)) or searches[-1])
    hint = kingsley.hint(kingsley.deal(seed, rules="pysol"))
    assert (hint.move, hint.verdict) == answer and ("not known" in hint.reason) == bool(hint.move)
    assert sum(search.nodes for search in searches) <= 100_000


def test_with_only_one_move_an_easy_game_still_gets_its_verdict():
    deals = [each for seed in range(1, 200) if len((each := kingsley.deal(seed, rules="pysol")).legal_moves()) == 1]
    verdicts = [kingsley.solve(deal, max_nodes=100_000).verdict for deal in deals]
    assert [kingsley.hint(deal).verdict for deal in deals] == verdicts and {"winnable", "unwinnable"} <= set(verdicts)


def test_a_dead_end_that_the_budget_cannot_decide_has_no_move():
    endings = (late_position(seed, "deuces-and-queens", "pysol") for seed in range(1000))
    hint = kingsley.hint(next(each for each in endings if not each.legal_moves()), max_nodes=1)
    assert (hint.move, hint.verdict) == (None, "undecided")


def test_no_search_for_a_safer_plan_begins_after_the_time_limit(monkeypatch):
    decide, searches = Engine.decide, []

    def decide_slowly(*arguments):
        searches.append(decide(*arguments))
        return searches[-1]._replace(seconds=100)

    monkeypatch.setattr(Engine, "decide", decide_slowly)
    assert kingsley.hint(kingsley.deal(1), time_limit=99).move == str(searches[0].moves[0])
    assert len(searches) == 1


def test_a_hint_shows_what_it_took_the_position_to_be():
    text = kingsley.format_position(kingsley.deal(1, rules="pysol").hidden())
    shown = run("hint --file -", text).stdout
    assert "Acey and Kingsley, pysol rules" in shown and "Auto drop off" in shown
    assert "reserves 13 13; tableau 1 1 1 1; waste 1; stock 65 (65 unseen)" in shown
    assert records(run("hint --file - --json", text))[0]["sizes"]["s"] == 65


@pytest.mark.parametrize(("game", "rules"), [SETUPS[0], SETUPS[1], SETUPS[-1]])
def test_each_reason_is_true(game, rules):
    position, kinds = kingsley.deal(3, game, rules), set()
    while position.stock and (hint := kingsley.hint(position.hidden(), alternatives=0)).move:
        moves = position.legal_moves()
        assert ("No other card" in hint.reason) == (moves == ("s-w",))
        if named := re.search(r"room for the (\w+)", hint.reason):
            homes = [
                pile for pile, cards in piles_of(position).items() if cards[-1:] == (named[1],) and pile.kind in "rtw"
            ]
            assert homes and not any(move.startswith(f"{homes[0]}-f") for move in moves)
        kinds.add(hint.move[0])
        position = position.play(hint.move)
    assert kinds >= {"s", "f"}
