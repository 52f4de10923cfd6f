from dataclasses import replace

import pytest

from kingsley.analysis.rates import Series, Tally
from kingsley.game.errors import InputError
from kingsley.game.variant import find_variant
from kingsley.present.ladder import ladder_text
from kingsley.present.plots import plot_ladder, save_plot


def rate_of(player, won, undecided=0, game="acey-and-kingsley"):
    tally = Tally(Series(game, "pysol", player), first_seed=1)
    tally.verdicts.update(won=won, undecided=undecided, lost=1000 - won - undecided)
    tally.next_seed += 1000
    return tally.rate(0.95)


def prose(*rates):
    return " ".join(ladder_text(rates).split())


@pytest.mark.parametrize(
    ("won", "undecided", "place"), [(20, 0, "above"), (45, 0, "within"), (80, 0, "below"), (20, 100, "within")]
)
def test_the_quoted_rate_is_placed_by_the_interval(won, undecided, place):
    assert f"5% chance of winning lies {place} the interval of solver." in prose(rate_of("solver", won, undecided))


def test_a_ladder_has_a_row_for_each_player():
    text = prose(rate_of("casual", 20), rate_of("greedy", 80), rate_of("solver", 950, 10))
    assert "casual top cards 20 980 0 2.00% 1.30% to 3.07%" in text
    assert "solver every card 950 40 10 95.00% to 96.00%" in text
    assert "above the interval of casual; below the intervals of greedy and solver." in text


def test_notes_appear_only_where_they_apply():
    text = prose(rate_of("casual", 20, game="racing-aces"))
    assert "Racing Aces, pysol rules: 1,000 deals" in text
    assert not any(words in text for words in ("quoted", "every card", "ran out"))


def test_runs_on_different_seeds_say_so():
    text = prose(rate_of("casual", 20), replace(rate_of("casual", 80), first_seed=5001))
    assert "casual top cards 5001 to 6000 80" in text
    assert "below the interval of casual (seeds 5001 to 6000)" in text


def test_the_plot_shows_rates_intervals_and_the_quote_of_the_game_that_has_one():
    solver, other = rate_of("solver", 900, 50), rate_of("casual", 20, game="racing-aces")
    acey, racing = plot_ladder([solver, other]).axes
    assert [bar.get_width() for bar in acey.patches] == pytest.approx([0.9, 0.05])
    assert [list(line.get_xdata()) for line in acey.lines] == [[solver.low, solver.high], [0.05, 0.05]]
    assert [list(line.get_xdata()) for line in racing.lines] == [[other.low, other.high]]


@pytest.mark.parametrize("rules", ["pysol-manual", "wikipedia", "wikipedia+cells=2+no-transfer"])
def test_a_title_fits_in_the_plot(rules):
    variant = find_variant("acey-and-kingsley", rules)
    figure = plot_ladder([replace(rate_of("expert", 500), rules=variant.rules_name)])
    figure.draw_without_rendering()
    (axes,) = figure.axes
    assert "".join(axes.get_title("left").split()) == "".join(variant.title.split())
    assert axes.get_tightbbox().x1 <= figure.bbox.x1


def test_a_plot_is_saved_in_the_format_of_its_name(tmp_path):
    save_plot(plot_ladder([rate_of("casual", 0), rate_of("solver", 1000)]), tmp_path / "ladder.PNG")
    assert (tmp_path / "ladder.PNG").read_bytes().startswith(b"\x89PNG")


def test_nothing_to_plot_is_an_error():
    with pytest.raises(InputError, match="no results"):
        plot_ladder([])
