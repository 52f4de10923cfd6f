"""The replay page, in a real browser."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from kingsley.game.dealing import deal
from kingsley.game.rules import GAMES
from kingsley.game.table import Table
from kingsley.present.replay import replay_page
from kingsley.solving.results import Solution
from sample_games import ending, stacked_game

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 720}
SHORT_WIN = Solution(ending("KQJ"), "winnable", ("r1-f1",) * 3, 3, 0.0, "Found.")

# Each pile's size and top card as drawn, and the pile of the marked card.
DRAWN = """() => [
    Object.fromEntries([...document.querySelectorAll("[data-pile]")].map((pile) => [
        pile.dataset.pile, [+pile.dataset.count, pile.querySelector(".card:last-child")?.dataset.card ?? null]])),
    document.querySelector(".moved")?.closest(".pile").dataset.pile ?? null]"""
DRAWN_AFTER_EACH_STEP = f"""(length) => Array.from({{length}}, () => {{
    document.getElementById("step").click();
    return ({DRAWN})()}})"""
STRAY_CARDS = """() => {
    const felt = document.getElementById("felt").getBoundingClientRect();
    return [...document.querySelectorAll(".card")].map((card) => card.getBoundingClientRect()).filter((card) =>
        card.left < felt.left || card.right > felt.right || card.top < felt.top || card.bottom > felt.bottom
        || card.width < 32).length}"""


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a solution's page, which must raise no error and ask for nothing but itself."""
    page, file, errors, requests = browser.new_page(), tmp_path / "replay.html", [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def open_page(solution, title=None):
        file.write_text(replay_page(solution, title), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert (errors, set(requests)) == ([], {file.as_uri()})


def win(game):
    position, moves = stacked_game(game)
    return Solution(position, "winnable", tuple(moves), 1, 0.0, "Found.")


def as_seen(table):
    return {name: [len(pile), pile[-1] if pile and name != "s" else None] for name, pile in table.piles.items()}


@pytest.mark.parametrize("game", GAMES)
def test_stepping_shows_every_position_up_to_the_win(visit, game):
    solution = win(game)
    page, table = visit(solution), Table(solution.position)
    assert page.evaluate(DRAWN) == [as_seen(table), None]
    for move, drawn in zip(solution.moves, page.evaluate(DRAWN_AFTER_EACH_STEP, len(solution.moves)), strict=True):
        target = table.play(move).target
        assert drawn == [as_seen(table), target]
    expect(page.locator("#caption")).to_contain_text("Won")
    expect(page.locator("#step")).to_be_disabled()


@pytest.mark.parametrize("game", GAMES)
def test_the_table_and_controls_fit_a_phone_and_a_desktop(visit, game):
    page = visit(win(game))
    for screen in (PHONE, DESKTOP):
        page.set_viewport_size(screen)
        assert page.evaluate(STRAY_CARDS) == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
        expect(page.locator("#controls")).to_be_in_viewport(ratio=1)


def test_deep_tableau_piles_stay_on_the_table(visit):
    position = replace(deal(1, "deuces-and-queens"), tableau=(tuple("78" * 8),) * 4)
    page = visit(Solution(position, "undecided", None, 1, 0.0, "Out of nodes."))
    for screen in (PHONE, DESKTOP):
        page.set_viewport_size(screen)
        assert page.evaluate(STRAY_CARDS) == 0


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
    assert page.evaluate(DRAWN) == [as_seen(Table(deal(1))), None]
    expect(page.locator("#verdict")).to_have_text("Unwinnable")
    expect(page.locator("#caption")).to_have_text(text)
    expect(page.locator("#details")).to_contain_text(text)
    expect(page.locator("#controls")).to_be_hidden()
