import re
from dataclasses import replace

import pytest

from kingsley import deal
from kingsley.game.moves import parse_pile
from kingsley.game.position import table_of
from kingsley.present.solution import hint_text, solution_text
from kingsley.solving.budget import Budget
from kingsley.solving.results import LIMIT_REASONS, Hint, Solution
from sample_games import SETUPS, stacked_game


def pile_named(title):
    words = title.removeprefix("the ").split()
    return parse_pile(words[0][0] + "".join(words[1:]))


@pytest.mark.parametrize(("game", "rules"), SETUPS)
def test_a_reader_who_knows_no_rules_can_follow_the_words_to_a_win(game, rules):
    position, moves = stacked_game(game, rules)
    text = solution_text(Solution(position, "winnable", tuple(moves), 1, 0.0, "Found."), Budget())
    table = table_of(position)
    for line in text.split("\n\n")[1].splitlines():
        action = (
            re.search(r"Move (?P<card>\w+) from (?P<source>.+) to (?P<target>[\w ]+)", line)
            or re.search(r"Turn (?P<source>.+): (?P<card>\w+) goes to (?P<target>[\w ]+)", line)
            or re.search(r"The (?P<source>stock) refills (?P<target>.+) with (?P<card>\w+)", line)
        )
        assert table.piles[pile_named(action["source"])].pop() == action["card"]
        table.piles[pile_named(action["target"])].append(action["card"])
    assert table.is_won
    assert f"winnable in {len(moves)} moves" in text


@pytest.mark.parametrize(
    ("limit", "advice"), [("nodes", "--max-nodes 500"), ("time", "--time-limit 20"), ("memory", "--memory 128")]
)
def test_an_undecided_deal_says_which_limit_to_raise(limit, advice):
    solution = Solution(deal(1), "undecided", None, 50, 2.0, LIMIT_REASONS[limit])
    assert advice in solution_text(solution, Budget(max_nodes=50, time_limit=2, memory=64))


def test_a_loss_says_how_it_was_proved():
    text = solution_text(Solution(deal(1), "unwinnable", None, 50, 2.0, "Every move was tried."), Budget())
    assert text.endswith("Verdict: unwinnable (50 nodes, 2.00 s).\nEvery move was tried.")


def test_advice_names_no_unseen_card_and_has_no_verdict():
    advice = Hint("s-w", "No other card can move.", None)
    text = hint_text(advice, replace(deal(1), stock=("?",) * 66))
    assert text.startswith("s-w: Turn the stock.\nNo other card can move.\nRead as")
    assert advice.to_json() == {"move": "s-w", "reason": advice.reason}
