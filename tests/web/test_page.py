"""The playing page, in a real browser and from a real server."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import kingsley
from commands import records, run
from kingsley.coaching.gestures import gestures
from kingsley.game.moves import FOUNDATION, parse_move
from kingsley.game.position import position_on, replay, table_of
from kingsley.game.verification import parse_moves
from pages import FAULTS, LAPTOP, PHONE, SCREENS, SIDEWAYS, SMALL_PHONE, resize
from playing import (
    LONG_WAIT,
    SETTLED,
    begin,
    click,
    drag,
    end,
    from_menu,
    marked,
    middle_of,
    save_as_a_file,
    serve,
    shows,
    upload,
    without_finishing,
)
from sample_games import ending, stacked_game


@pytest.mark.parametrize(
    ("game", "seed", "screen", "make"),
    [
        ("acey-and-kingsley", 3, PHONE, click),
        pytest.param("deuces-and-queens", 18, SIDEWAYS, drag, marks=pytest.mark.exhaustive),
        pytest.param("deuces-and-queens", 3, SMALL_PHONE, click, marks=pytest.mark.exhaustive),
        pytest.param("racing-aces", 617, SMALL_PHONE, drag, marks=pytest.mark.exhaustive),
        pytest.param("aces-and-kings", 2, LAPTOP, drag, marks=pytest.mark.exhaustive),
    ],
)
def test_a_whole_game_is_played_with_every_card_in_view(page, game, seed, screen, make):
    resize(page, screen)
    without_finishing(page)
    page.select_option("[name=game]", game)
    page.fill("[name=seed]", str(seed))
    begin(page)
    table = table_of(kingsley.deal(seed, game))
    for move in kingsley.solve(position_on(table)).moves:
        shows(page, table)
        make(page, move)
        table.play(parse_move(move))
    shows(page, table)
    expect(page.locator("#message")).to_contain_text("You won")


@pytest.mark.exhaustive
def test_a_whole_game_is_followed_with_one_key_for_each_card(page):
    position, moves = stacked_game(rules="pysol")
    table = table_of(position)
    page.select_option("[name=ruleSet]", "pysol")
    begin(page, "followed")
    for screen in SCREENS:
        resize(page, screen)
        assert page.evaluate(FAULTS) == []
    for pile in (*position.reserves, *position.tableau, position.waste):
        page.keyboard.type("".join(card[0] for card in pile).replace("T", "0").lower())
    expect(page.locator(".offer").first).to_contain_text("% to win", **LONG_WAIT)
    page.click("#open-menu")
    page.uncheck("#always-hint")
    page.keyboard.press("Escape")
    for count, move in enumerate(moves):
        if count == len(moves) // 2:
            resize(page, SIDEWAYS)
        assert page.evaluate(SETTLED)[1] == []
        drag(page, move)
        stock = position_on(table).stock
        table.play(parse_move(move))
        if position_on(table).stock != stock:
            page.keyboard.press(stock[0][0])
    for cards in table.group(FOUNDATION):
        cards[:] = [card[0] for card in cards]
    shows(page, table)
    expect(page.locator("#message")).to_contain_text("You won")


def test_a_card_that_cannot_be_left_is_refused_and_a_mistake_is_corrected(page):
    begin(page, "followed")
    page.keyboard.type("aaaaa")
    expect(page.locator(".error")).to_contain_text("of the As are shown already")
    page.keyboard.press("Backspace")
    page.click(".pad [data-rank='7']")
    page.click("#correct")
    page.locator("[data-pile=r1] .card").nth(1).click(position={"x": 5, "y": 20})
    page.keyboard.type("qa")
    page.evaluate(SETTLED)
    assert "".join(page.locator("[data-pile=r1] b").all_inner_texts()) == "AQA7A" + "?" * 8


def test_targets_light_up_and_a_play_that_needs_transfers_is_one_gesture(page):
    table = table_of(kingsley.deal(3))
    for move in kingsley.solve(position_on(table)).moves:
        if prepared := [gesture for gesture in gestures(table) if len(gesture) > 1]:
            break
        table.play(parse_move(move))
    before, (source, target) = table_of(position_on(table)), map(str, prepared[0][-1])
    upload(page, position_on(table))
    page.mouse.click(*middle_of(page, source))
    plain = [str(move.target) for move in table.legal_moves() if str(move.source) == source]
    assert (marked(page, "prepared"), set(marked(page, "lit"))) == ([target], {target, *plain})
    page.mouse.click(*middle_of(page, target))
    for move in prepared[0]:
        table.play(move)
    for key, expected in [("Escape", table), ("u", before), ("Control+y", table)]:
        page.keyboard.press(key)
        shows(page, expected)
    page.click("#open-menu")
    page.click("#restart")
    shows(page, before)


def test_a_preset_is_explained_chosen_and_played(page):
    expect(page.locator("#meaning")).to_contain_text("stays empty")
    page.select_option("[name=ruleSet]", "wikipedia")
    expect(page.locator("#meaning")).to_contain_text("Only the stock fills")
    page.fill("[name=seed]", "617")
    begin(page)
    position = kingsley.deal(617, rules="wikipedia")
    click(page, "t1-f1")
    for screen in SCREENS:
        resize(page, screen)
        shows(page, table_of(position.play("t1-f1")))
    expect(page.locator("#details")).to_contain_text("wikipedia rules")


def test_the_keyboard_plays_and_a_title_stays_text(page):
    name = "<img src=x>.json"
    without_finishing(page)
    upload(page, ending("JQK"), name=name)
    expect(page.locator("#details")).to_contain_text(name)
    for key in ["r", "ArrowRight", "Enter", "r", "Enter", "r", "Enter"]:
        page.keyboard.press(key)
    shows(page, replay(ending("JQK"), parse_moves(["r1-t2", "r1-t1", "r1-f1"])))


def test_a_new_winnable_deal_takes_a_hint_and_a_peek(page):
    page.select_option("[name=grade]", "easy")
    begin(page)
    page.keyboard.press("h")
    expect(page.locator(".offer").first).to_contain_text("% to win", **LONG_WAIT)
    assert len(marked(page, "hinted")) == 2
    page.click("#peek")
    expect(page.locator("#message")).to_contain_text("Yes: a look at the stock", **LONG_WAIT)
    page.click("text=Show me a winning move")
    page.click(".offer.main:has-text('keeps the win')")
    expect(page.locator("#details")).not_to_contain_text("move 0")


def test_a_lost_game_is_reviewed_saved_and_tried_again(page):
    position = replace(ending("JQ", "written+cells=1+no-take-back+no-transfer"), tableau=((),), waste=("K",))
    upload(page, position)
    click(page, "w-t1")
    page.click("text=Review the game")
    expect(page.locator("#message")).to_contain_text("Move 1 lost the game", **LONG_WAIT)
    _, file = save_as_a_file(page)
    assert records(run(f"review --json --file {file}"))[0]["better"] == "r1-t1"
    page.click(".point")
    shows(page, table_of(position))
    page.click("#resume")
    expect(page.locator("#message")).to_contain_text("This is a copy")
    click(page, "r1-t1")
    expect(page.locator("#message")).to_contain_text("You won")
    page.go_back()
    expect(page.locator("#message")).to_contain_text("No card can go home")
    shows(page, table_of(position.play("w-t1")))


def test_a_long_search_shows_progress_and_can_be_cancelled_while_the_game_goes_on(page):
    position = kingsley.deal(70_008_454, rules="pysol")  # Only the SAT model decides it.
    upload(page, position)
    page.click("#peek")
    expect(page.locator("#message progress")).to_be_visible()
    page.click("#message >> text=Cancel")
    expect(page.locator("#message")).to_have_text("Cancelled.")
    page.click("#peek")
    click(page, "s-w")
    shows(page, table_of(position.play("s-w")))


def test_a_reload_or_a_restart_of_the_server_loses_nothing(page, tmp_path):
    server, address = serve(tmp_path)
    try:
        page.goto(address)
        page.fill("[name=seed]", "5")
        begin(page)
        click(page, "s-w")
        once = kingsley.deal(5).play("s-w")
        shows(page, table_of(once))
        page.reload()
        shows(page, table_of(once))
        server.kill()
        server.communicate()
        click(page, "s-w")
        expect(page.locator(".error")).to_contain_text("The server does not answer")
        server, _ = serve(tmp_path, urlsplit(address).port)
        click(page, "s-w")
        shows(page, table_of(once.play("s-w")))
        page.goto(address)
        shows(page, table_of(once.play("s-w")))
    finally:
        end(server)


def test_a_peek_and_a_review_explain_a_loss_and_mark_its_cards(page):
    upload(page, kingsley.deal(71), ["s-w"] * 2)
    page.click("#peek")
    expect(page.locator(".explanation")).to_contain_text("can never leave the waste", **LONG_WAIT)
    assert marked(page, "has-named") == ["s", "w"] and page.locator(".named-cards .chip").count() == 3
    page.click("text=Review the game")
    expect(page.locator(".explanation")).to_contain_text("Why it is lost from the start", **LONG_WAIT)
    assert [card.get_attribute("data-card") for card in page.locator(".waste .named").all()] == ["7H", "4H"]
    for screen in SCREENS:
        resize(page, screen)
        assert page.evaluate(FAULTS) == []
    click(page, "s-w")
    assert marked(page, "has-named") == []


def test_no_ring_is_drawn_round_a_waste_card_that_is_not_named(page):
    rings = """() => [...document.querySelectorAll(".waste .card, .waste .cards")].filter((node) => (
        getComputedStyle(node, node.matches(".cards") ? "::before" : null).outlineStyle !== "none")).length"""
    for turns, expected in (3, 1), (4, 0):  # The 9D is the third card, and the fourth is not named.
        upload(page, kingsley.deal(71), ["s-w"] * turns)
        page.keyboard.press("p")
        expect(page.locator(".explanation")).to_contain_text("9", **LONG_WAIT)
        assert (page.evaluate(rings), marked(page, "has-buried")[-1:]) == (expected, ["w"])
        from_menu(page, "#open-new")
        expect(page.locator("#new")).to_be_visible()
