"""The replay page, in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kingsley import deal
from kingsley.game.language import speaking
from kingsley.game.moves import parse_move
from kingsley.game.position import position_after, replay, table_of
from kingsley.game.rules import GAMES
from kingsley.game.verification import parse_moves
from kingsley.present.replay import replay_page
from kingsley.solving.engine import solve
from kingsley.solving.results import LIMIT_REASONS, Solution
from pages import DRAWN, FAULTS, LAPTOP, SCREENS, SIDEWAYS, TINY_PHONE, as_seen, resize, serious_findings, watched_page
from sample_games import ending, first_quick, stacked_game

SHORT_WIN = Solution(ending("KQJ"), "winnable", ("r1-f1",) * 3, 3, 0.0, "Found.")
AFTER_EACH_STEP = f"""(length) => Array.from({{length}}, (_, count) => {{
    document.getElementById("step").click();
    const faults = count % 5 ? [] : ({FAULTS})();
    return [({DRAWN})(), document.querySelector(".moved").closest(".pile").dataset.pile, faults]}})"""


@pytest.fixture
def visit(browser, tmp_path):
    file = tmp_path / "replay.html"

    def open_page(solution, title=None):
        file.write_text(replay_page(solution, title), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    with watched_page(browser, file.as_uri()) as page:
        yield open_page


def win(game):
    position, moves = stacked_game(game)
    return Solution(position, "winnable", tuple(moves), 1, 0.0, "Found.")


@pytest.mark.parametrize(("game", "screen"), first_quick(1, zip(GAMES, SCREENS, strict=False)))
def test_stepping_shows_every_position_in_full_up_to_the_win(visit, game, screen):
    solution = win(game)
    page, table = visit(solution), table_of(solution.position)
    for each in [*SCREENS, screen]:
        resize(page, each)
        assert (page.evaluate(DRAWN), page.evaluate(FAULTS)) == (as_seen(table), [])
    for move, drawn in zip(solution.moves, page.evaluate(AFTER_EACH_STEP, len(solution.moves)), strict=True):
        target = str(table.play(parse_move(move)).move.target)
        assert drawn == [as_seen(table), target, []]
    expect(page.locator("#caption")).to_contain_text("Won")
    expect(page.locator("#step")).to_be_disabled()


def test_the_check_sees_a_covered_card(visit):
    page = visit(SHORT_WIN)
    page.add_style_tag(content="#panel { position: fixed; inset: 30% 0 0 }")
    assert "hidden: r1 J" in page.evaluate(FAULTS)


@pytest.mark.parametrize("depths", [(17, 17, 17, 17), (30, 3, 0, 12)])
def test_every_rank_of_deep_tableau_piles_can_be_read(visit, depths):
    piles = tuple(tuple("QJTJQK" * 5)[:depth] for depth in depths)
    page = visit(Solution(replace(deal(1, "deuces-and-queens"), tableau=piles), "undecided", None, 1, 0.0, ""))
    for screen in SCREENS:
        resize(page, screen)
        faults = [fault for fault in page.evaluate(FAULTS) if "small card" not in fault]  # Nobody taps a replay.
        assert (screen, faults) == (screen, [])


def test_the_table_uses_most_of_a_laptops_width(visit):
    page = visit(win("racing-aces"))
    assert page.locator("[data-pile=r1]").bounding_box()["width"] > LAPTOP["width"] / 2


def test_built_piles_run_downward_where_that_gives_larger_cards(visit):
    page = visit(win("deuces-and-queens"))
    resize(page, {"width": 1366, "height": 768})
    assert page.locator(".downward").count() == 4 and page.locator("[data-pile=t1] .card").bounding_box()["width"] > 75


def test_a_phone_shows_the_top_of_the_stock_and_some_moves(visit):
    page = visit(win("racing-aces"))
    resize(page, SIDEWAYS)
    expect(page.locator("nav")).to_be_in_viewport(ratio=1)
    assert (
        page.locator("nav").bounding_box()["height"] > 2 * page.locator("#moves button").first.bounding_box()["height"]
    )
    for screen in (SIDEWAYS, TINY_PHONE):
        resize(page, screen)
        page.click("#order")
        expect(page.locator("#cards li").first).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")


def test_in_french_it_has_french_cards_and_no_serious_finding(visit):
    with speaking("fr"):
        page = visit(solve(deal(71), max_nodes=50_000, furthest=True))
    expect(page.locator("#verdict")).to_have_text("Impossible à gagner")
    assert "".join(page.locator("[data-pile=r1] b").all_inner_texts()) == "V2D9897D6AV53"
    page.click("#step")
    expect(page.locator("#caption")).to_contain_text("va à la défausse")
    resize(page, TINY_PHONE)
    assert (page.evaluate(FAULTS), serious_findings(page)) == ([], [])
    page.click("#order")
    assert serious_findings(page) == []


def test_controls(visit):
    page = visit(SHORT_WIN)
    for act, move in [
        (page.locator("#step").click, 1),
        (page.locator("#moves button").last.click, 3),
        (page.locator("#back").click, 2),
        (lambda: page.keyboard.press("ArrowLeft"), 1),
        (lambda: page.keyboard.press("ArrowRight"), 2),
        (lambda: page.keyboard.press("End"), 3),
        (lambda: page.locator("#slider").fill("0"), 0),
        (lambda: page.locator("#slider").press("ArrowRight"), 1),
    ]:
        act()
        expect(page.locator("#counter")).to_have_text(f"{move} / 3")


def test_play_runs_to_the_end_and_stops(visit):
    page = visit(SHORT_WIN)
    page.clock.install()
    page.click("#play")
    page.clock.run_for(10_000)
    expect(page.locator("#counter")).to_have_text("3 / 3")
    expect(page.locator("#play")).to_have_attribute("aria-label", "Play")


def test_without_a_win_it_shows_the_deal_and_the_verdict_and_text_stays_text(visit):
    text = "</script><img src=x> $script & <!--"
    page = visit(Solution(deal(1), "unwinnable", None, 1, 0.0, text), title=text)
    assert page.evaluate(DRAWN) == as_seen(table_of(deal(1)))
    expect(page.locator("#verdict")).to_have_text("Unwinnable")
    expect(page.locator("#caption")).to_contain_text(text)
    expect(page.locator("#details")).to_contain_text(text)
    expect(page.locator("#play")).to_be_hidden()


@pytest.mark.parametrize("clicked", ["#step", "#moves li:nth-child(2) button"])
def test_space_plays_and_pauses_whatever_was_clicked_last(visit, clicked):
    page = visit(SHORT_WIN)
    page.clock.pause_at(0)
    page.click(clicked)
    for label in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_attribute("aria-label", label)
        expect(page.locator("#counter")).to_have_text("2 / 3")


def test_a_reload_keeps_the_move_and_the_stock_can_be_shown(visit):
    solution = win("acey-and-kingsley")
    page = visit(solution)
    page.locator("#slider").fill("113")
    page.reload()
    expect(page.locator("#counter")).to_have_text(f"113 / {len(solution.moves)}")
    page.locator("#slider").fill("20")
    page.click("#order")
    ranks = [text[:-2].replace("10", "T") for text in page.locator("#cards li").all_inner_texts()]
    assert ranks == [card[0] for card in position_after(solution.position, parse_moves(solution.moves[:20])).stock]


@pytest.mark.parametrize(
    ("solution", "headline", "next_step"),
    [
        (Solution(deal(1), "undecided", None, 1, 0.0, LIMIT_REASONS["nodes"]), "Not known yet", "--method exact"),
        (Solution(deal(1), "unwinnable", None, 1, 0.0, "Proved."), "Unwinnable", "kingsley review"),
        (
            Solution(position_after(ending("KQJ"), parse_moves(SHORT_WIN.moves)), "winnable", (), 0, 0.0, ""),
            "Already won",
            "play",
        ),
    ],
)
def test_a_page_without_moves_has_plain_words_and_a_next_step(visit, solution, headline, next_step):
    page = visit(solution)
    expect(page.locator("#verdict")).to_have_text(headline)
    expect(page.locator("#caption")).to_contain_text(next_step)
    assert "nodes" not in page.inner_text("body")


def test_a_loss_is_explained_and_its_cards_are_marked(visit):
    page = visit(solve(deal(71)))
    expect(page.locator("#caption")).to_contain_text("The 3rd that you turn, 9♦")
    assert [text[0] for text in page.locator(".named-cards .chip").all_inner_texts()] == ["7", "4", "9"]
    for screen in SCREENS:
        resize(page, screen)
        assert (screen, page.evaluate(FAULTS)) == (screen, [])
    page.click("#order")
    assert [text[0] for text in page.locator("#cards .named").all_inner_texts()] == ["7", "4", "9"]


def test_the_furthest_line_is_played_and_the_marks_follow_their_cards(visit):
    solution = solve(deal(71), max_nodes=50_000, furthest=True)
    page = visit(solution)
    page.locator("#slider").fill("3")
    assert [card.get_attribute("data-card") for card in page.locator(".card.named").all()] == ["4H", "9D"]
    assert [pile.get_attribute("data-pile") for pile in page.locator(".has-named").all()] == ["w"]
    for screen in SCREENS:
        resize(page, screen)
        assert (screen, page.evaluate(FAULTS)) == (screen, [])
    page.keyboard.press("End")
    assert page.evaluate(DRAWN) == as_seen(replay(solution.position, parse_moves(solution.furthest.moves)))
    expect(page.locator("#caption")).to_contain_text(f"They leave {solution.furthest.cards_left} cards")
    expect(page.locator("#why")).to_contain_text("can never leave the waste")


def test_no_caption_is_cut_and_the_table_keeps_its_size(browser, tmp_path):
    with speaking("fr"):
        html = replay_page(solve(deal(617, rules="pysol")))
    (file := tmp_path / "game.html").write_text(html, encoding="utf-8")
    sizes = """() => { const caption = document.getElementById("caption"), step = document.getElementById("step");
        const found = new Set();
        do { found.add([caption.scrollHeight > caption.clientHeight, caption.offsetHeight].join()); step.click(); }
        while (!step.disabled);
        return [...found]; }"""
    with watched_page(browser, "file:") as page:
        page.goto(file.as_uri())
        for screen in SCREENS:
            resize(page, screen)
            page.keyboard.press("Home")
            (size,) = page.evaluate(sizes)
            assert size.startswith("false") and page.evaluate(FAULTS) == []
