"""What Jupyter shows for our values."""

import re
from dataclasses import replace

import pytest
from IPython.core.formatters import DisplayFormatter

import kingsley
from sample_games import played

MARKUP = "<img src=x onerror=alert(1)>"


def shown(value):
    return DisplayFormatter().format(value)[0]["text/html"]


@pytest.fixture
def notebook(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.mark.parametrize("game", ["acey-and-kingsley", "racing-aces", "deuces-and-queens"])
def test_a_position_shows_its_cards_and_hides_its_stock(game, notebook):
    position = played(5, game, "pysol", 60)
    assert shown(position) == shown(position.hidden()) == shown(position.reshuffled(1))
    notebook.set_content('<div class="card" id="theirs"></div>' + shown(position))
    cards = notebook.locator(".kingsley .card:not(.back)")
    piles = [*(pile[-1:] for pile in position.foundations), *position.reserves, *position.tableau, position.waste]
    assert cards.all_inner_texts() == [card[0].replace("T", "10") for card in sum(piles, ())]
    assert notebook.locator(".card.red").first.evaluate("card => getComputedStyle(card).color") == "rgb(194, 38, 46)"
    assert notebook.locator("#theirs").bounding_box()["height"] == 0


def test_a_win_can_be_stepped_through(notebook):
    solution = kingsley.solve(kingsley.deal(617))
    notebook.set_content(shown(solution))
    assert f"winnable in {len(solution.moves)} moves" in notebook.locator("p").first.inner_text()
    notebook.click("summary")
    replay = notebook.frame_locator("iframe")
    replay.locator("#step").click()
    assert re.match(r"1\b", replay.locator("#counter").inner_text())


def test_a_loss_is_explained():
    solution = kingsley.solve(kingsley.deal(71))
    assert "unwinnable" in shown(solution) and solution.explanation.text[1:30] in shown(solution)


def test_rates_show_their_figures_and_names_stay_text():
    comparison = kingsley.compare(player=["greedy", "casual"], deals=100)
    rate = replace(comparison.first, player=MARKUP)
    for html in shown(rate), shown(replace(comparison, first=rate)):
        assert f"{rate.share:.2%}" in html and "&lt;img" in html and "<img" not in html
    assert f"{100 * comparison.difference:+.2f} points" in shown(comparison)
    assert "<img" not in shown(replace(kingsley.solve(kingsley.deal(1)), reason=MARKUP))


def test_only_real_cards_are_drawn():
    assert shown(kingsley.deal(1).hidden().play("s-w")).count('"card back"') == 2
    with pytest.raises(kingsley.InputError, match="is not a card"):
        replace(kingsley.deal(1), waste=(MARKUP,))._repr_html_()
