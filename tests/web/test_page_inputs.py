"""In a real browser, the page acts only on the cards that it shows, and only as the player meant."""

import os
import re

import pytest
from playwright.sync_api import expect

import kingsley
from hosting import FOLDER
from kingsley.game.position import position_after, replay, table_of
from kingsley.game.verification import parse_moves
from pages import FAULTS, SCREENS, resize, watched_page
from playing import (
    LONG_WAIT,
    PAUSE_MS,
    SETTLED,
    begin,
    click,
    follow,
    from_menu,
    marked,
    middle_of,
    moves_made,
    pile,
    save_as_a_file,
    shows,
    upload,
)
from reference_data import shared_file
from sample_games import ending

SEED_617 = position_after(kingsley.deal(617), parse_moves(["t1-f1", "t2-f2"]))


def test_an_older_tab_moves_nothing_and_catches_up(page, browser, address):
    if address.endswith(FOLDER):
        pytest.skip("on the site, another browser has games of its own")
    upload(page, SEED_617)
    with watched_page(browser, address) as older:  # In another browser, which the first cannot tell.
        older.goto(page.url)
        shows(older, table_of(SEED_617))
        older.evaluate("onfocus = document.onvisibilitychange = null")
        position = SEED_617
        for move, act in [("r2-t1", lambda: click(older, "r2-t2")), ("s-w", lambda: older.keyboard.press("h"))]:
            click(page, move)
            shows(page, table_of(position := position.play(move)))
            older.evaluate("document.getElementById('message').textContent = ''")  # Or the last one would pass for it.
            act()
            expect(older.locator("#message")).to_contain_text("changed in another tab, so nothing was done")
            shows(older, table_of(position))
        click(older, "r2-t2")
        shows(older, table_of(position.play("r2-t2")))


def test_a_tab_in_the_same_browser_follows_at_once(page):
    follow(page, 1)
    other = page.context.new_page()
    other.goto(page.url)
    assert moves_made(other) == 0
    page.keyboard.type(" 7")
    expect(other.locator("[data-pile=w] b")).to_have_text("7")
    other.keyboard.type(" 8")
    expect(page.locator("[data-pile=w] b")).to_have_text(["7", "8"])


def test_a_file_that_is_opened_again_offers_the_earlier_game(page, address):
    upload(page, kingsley.deal(2), ["s-w"])
    page.keyboard.type("   ")
    assert moves_made(page) == 4
    page.goto(f"{address}#new")
    upload(page, kingsley.deal(2), ["s-w"])
    assert moves_made(page) == 1
    page.wait_for_timeout(PAUSE_MS)
    page.click("text=Go on with that game")
    assert moves_made(page) == 4


def test_a_save_keeps_its_rules_after_a_game_under_others(page):
    save = shared_file("pysolfc/saves/acey-middle.pso")
    page.select_option("[name=ruleSet]", "refilled")
    begin(page)
    for chosen, rules in (None, "pysol"), ("pysol-manual", "pysol-manual"):
        page.wait_for_timeout(PAUSE_MS)
        from_menu(page, "#open-new")
        expect(page.locator("#new")).to_be_visible()
        page.set_input_files("[type=file]", save)
        if chosen:
            page.select_option("[name=ruleSet]", chosen)
        begin(page)
        expect(page.locator("#details")).to_contain_text(f"· {rules} rules")


def test_a_switch_of_language_keeps_all_that_she_has_typed_and_chosen(page, tmp_path):
    (file := tmp_path / "mine.txt").write_text(text := kingsley.format_position(kingsley.deal(12, rules="pysol")))
    page.select_option("[name=ruleSet]", "pysol-manual")
    page.set_input_files("[type=file]", file)
    page.fill("[name=seed]", "123")
    page.check("[value=typed]")
    page.fill("[name=typed]", text)
    page.select_option("#new .language", "fr")
    expect(page.locator("#new-title")).to_have_text("Nouvelle partie")
    expect(page.locator("[name=typed]")).to_have_value(text)
    expect(page.locator("[name=seed]")).to_have_value("123")
    expect(page.locator("[value=typed]")).to_be_checked()
    begin(page, "file")
    expect(page.locator("#details")).to_contain_text(re.compile("mine.txt.*PySolFC manuel"))


def test_a_file_that_was_saved_again_is_not_blamed_on_the_server(page, tmp_path):
    (file := tmp_path / "again.txt").write_text(kingsley.format_position(kingsley.deal(13)))
    os.utime(file, (1e9, 1e9))
    page.set_input_files("[type=file]", file)
    page.evaluate("document.querySelector('[type=file]').files[0].lastModified")  # As a real choice notes it.
    file.write_text(kingsley.format_position(kingsley.deal(14)))
    if page.context.browser.browser_type.name == "chromium":  # Firefox reads the file as it is now.
        page.click("#begin")
        expect(page.locator("#new-message")).to_contain_text("changed or moved since you chose it")
        page.set_input_files("[type=file]", file)
        page.wait_for_timeout(PAUSE_MS)
    begin(page)
    shows(page, table_of(kingsley.deal(14)))


def test_a_saved_file_opens_under_the_games_name(page, address):
    page.check("[value=followed]")
    page.fill("[name=title]", "Chez Zoé")
    begin(page)
    name, file = save_as_a_file(page)
    assert name == "kingsley-Chez-Zoé.json"
    page.goto(f"{address}#new")
    expect(page.locator("#new")).to_be_visible()
    page.set_input_files("[type=file]", file)
    begin(page)
    expect(page.locator("#details")).to_contain_text("Chez Zoé ·")


def test_a_file_takes_the_rules_of_the_dialog(page):
    text = kingsley.format_position(kingsley.deal(2, rules="pysol")).split("\n", 2)[2]
    page.set_input_files("[type=file]", {"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode()})
    page.select_option("[name=ruleSet]", "pysol-manual", timeout=2000)
    begin(page)
    expect(page.locator("#details")).to_contain_text("pysol-manual rules")


def test_ten_is_one_card_and_a_held_key_is_one_press(page):
    begin(page, "followed")
    page.keyboard.type("10150a0")
    for _ in range(3):
        page.keyboard.down("7")
    page.keyboard.up("7")
    assert pile(page, "r1").rstrip("?") == "10A510A107"
    page.keyboard.type("aa10")  # No ace is left for the 1.
    assert pile(page, "r1").rstrip("?") == "10A510A107AA10"


def test_with_no_ten_left_10_enters_no_ace(page):
    begin(page, "followed")
    page.keyboard.type("tttttttt10")
    expect(page.locator(".error")).to_contain_text("are shown already")
    assert pile(page, "r1").rstrip("?") == "10" * 8
    page.keyboard.type("7c")
    page.locator("[data-pile=r1] .card").nth(8).click(position={"x": 5, "y": 20})
    page.keyboard.type("10")
    expect(page.locator("#message")).to_contain_text("Choose the 10 that is wrong")
    assert pile(page, "r1").rstrip("?") == "10" * 8 + "7"


def test_ten_is_one_card_after_a_turn_and_undo_asks_for_it_again(page):
    follow(page, 4)
    page.keyboard.type(" 10")
    assert pile(page, "w") == "10"
    page.keyboard.type("uy")
    assert pile(page, "w") == "10"
    page.keyboard.type("u ")
    assert pile(page, "w") == "?"


def test_a_click_on_the_table_does_not_choose_where_the_wanted_card_goes(page):
    follow(page, 5)
    before = pile(page, "r1")
    page.keyboard.press("Space")
    page.evaluate(SETTLED)
    page.mouse.click(*middle_of(page, "r1"))
    page.keyboard.type("c4c9")  # Nor does a rank go anywhere while a card is still to be chosen.
    assert (pile(page, "r1"), pile(page, "w")) == (before, "9")


def test_two_cards_are_swapped_by_the_keyboard_when_all_are_shown(page):
    position = ending("JQK")
    upload(page, position, followed=True)
    for key in ["c", *["ArrowRight"] * 9, "Enter", "k"]:
        page.keyboard.press(key)
    expect(page.locator("#message")).to_contain_text("Choose the K that is wrong")
    for key in ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".error")).to_have_text("That card is no K.")
    for key in ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert pile(page, "r1") == "KQJ"


def test_no_move_is_taken_back_unsaid(page):
    follow(page, 6, hints=True)
    page.keyboard.type(" 2")
    page.evaluate(SETTLED)
    click(page, "w-f1")
    page.keyboard.press("Backspace")
    expect(page.locator(".error")).to_contain_text("moved or covered")
    assert moves_made(page) == 2
    page.keyboard.press("c")
    page.mouse.click(*middle_of(page, "f1"))
    page.keyboard.press("Backspace")
    expect(page.locator("#message")).to_contain_text("went back 1 move")
    expect(page.locator(".pad")).to_be_visible()


def test_a_card_low_in_the_waste_is_shown_while_it_is_corrected(page):
    follow(page, 8, ["s-w"] * 6)
    waste = position_after(kingsley.deal(8), parse_moves(["s-w"] * 6)).waste
    page.keyboard.press("c")
    page.click("text=Choose from a list")
    page.wait_for_timeout(PAUSE_MS)
    page.locator("#waste-cards button").nth(3).click()
    expect(page.locator("#message")).to_contain_text("card 4 from the top of the waste")
    assert page.inner_text("#message .wanted")[:-2] == waste[2][0].replace("T", "10")
    for screen in SCREENS:
        resize(page, screen)
        assert page.evaluate(FAULTS) == []
        expect(page.locator("#message .wanted")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("share", "moves"), [(0.3, []), (0.8, ["t3-t2"])])
def test_a_dragged_card_goes_to_the_pile_that_it_covers_most(phone, share, moves):
    upload(phone, SEED_617.play("r2-t1"), name=f"{share}.json")
    (x, y), (other, _) = middle_of(phone, "t3"), middle_of(phone, "t2")
    phone.wait_for_timeout(PAUSE_MS)
    phone.mouse.move(x, y)
    phone.mouse.down()
    phone.mouse.move(x, y - 60)
    phone.mouse.move(x + share * (other - x), y)
    phone.mouse.up()
    shows(phone, replay(SEED_617, parse_moves(["r2-t1", *moves])))


def test_keys_are_for_the_game_once_it_is_begun_from_the_menu(page):
    upload(page, kingsley.deal(9))
    page.keyboard.press("Tab")
    page.focus("#open-menu")
    page.keyboard.press("Enter")
    page.press("#open-new", "Enter")
    page.fill("[name=seed]", "10")
    page.keyboard.press("Enter")
    expect(page.locator("#details")).to_contain_text("Deal 10")
    page.keyboard.press("Space")
    shows(page, table_of(kingsley.deal(10).play("s-w")))
    page.press("#open-menu", "Enter")
    page.press("#restart", "Enter")
    assert moves_made(page) == 0
    page.keyboard.press("Space")
    assert moves_made(page) == 1


def test_enter_plays_what_is_marked(page):
    upload(page, position := SEED_617.play("s-w"))

    def hint():
        page.keyboard.press("h")
        expect(page.locator(".pile.hinted")).to_have_count(2, **LONG_WAIT)
        return marked(page, "hinted")

    hinted = hint()
    page.locator(".offer").nth(1).hover()
    assert (other := marked(page, "hinted")) != hinted
    page.keyboard.press("Enter")
    assert moves_made(page) and {*marked(page, "source"), *marked(page, "target")} == set(other)
    page.keyboard.press("u")
    shows(page, table_of(position))
    assert hint() == hinted
    page.keyboard.press("ArrowRight")
    assert marked(page, "hinted") == []
    page.keyboard.press("Enter")
    assert (marked(page, "held"), moves_made(page)) == (["f1"], 0)
    assert hint() == hinted
    page.keyboard.press("Enter")
    assert moves_made(page) and {*marked(page, "source"), *marked(page, "target")} == set(hinted)


def test_a_link_opens_its_deal_once(page, address):
    page.goto(f"{address}?seed=61&game=Racing+Aces&rules=pysol+no-transfer")
    shows(page, table_of(kingsley.deal(61, "racing-aces", "pysol+no-transfer")))
    assert "seed" not in page.url


def test_a_winnable_deal_has_the_grade_that_was_asked_for(page):
    page.select_option("[name=grade]", "easy")
    begin(page)
    expect(page.locator("#grade")).to_have_text("easy", **LONG_WAIT)
