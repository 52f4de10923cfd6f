"""In a real browser: the list of her games, her record and the calendar."""

from datetime import date, timedelta

from playwright.sync_api import expect

import kingsley
from pages import SCREENS, SMALL_TARGETS, resize, serious_findings
from playing import API, LONG_WAIT, PAUSE_MS, SETTLED, from_menu, upload

MARKUP = "<b>mine"


def check_the_dialog(page, name):
    for screen in SCREENS:
        resize(page, screen)
        expect(page.locator(f"#{name} button").last).to_be_in_viewport(ratio=1)
        assert page.evaluate(SMALL_TARGETS) == []
    assert serious_findings(page) == []


def test_a_game_is_deleted_and_brought_back_by_the_keyboard(page):
    upload(page, kingsley.deal(11), ["s-w"], name=MARKUP)
    page.click("#open-menu")
    check_the_dialog(page, "menu")
    page.click("#open-games")
    first = page.locator("#game-list li").first
    expect(first).to_contain_text(MARKUP)
    check_the_dialog(page, "games")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect(first).to_contain_text(f"{MARKUP} is deleted.")
    page.keyboard.press("Enter")
    expect(first).to_contain_text("move 1")
    page.keyboard.press("Enter")
    expect(first).to_contain_text("is deleted")
    page.keyboard.press("Escape")  # The game on the table is gone.
    page.click("#new-to-games")
    expect(page.locator("#games")).to_be_visible()
    expect(page.locator("#game-list")).not_to_contain_text(MARKUP)


def test_older_games_are_one_tap_away(page):
    for seed in range(101, 126):
        wish = {"game": "aces-and-kings", "rules": "pysol", "seed": str(seed)}
        page.evaluate(f"async (wish) => (await {API}).request('new/seed', wish)", wish)
    page.click("#new-to-games")
    expect(page.locator("#game-list li")).to_have_count(20)
    page.click("#older-games")
    page.wait_for_timeout(PAUSE_MS)
    page.locator("#game-list button", has_text="Deal 101").first.click()
    expect(page.locator("#details")).to_contain_text("Deal 101")
    assert page.locator("dialog[open]").count() == 0


def test_the_record_is_reset_and_restored(french):
    upload(french, position := kingsley.deal(12, "racing-aces"), kingsley.solve(position).moves)
    from_menu(french, "#open-record")
    row = french.locator("#record section", has_text="Racing Aces")
    expect(row).to_contain_text("100")
    check_the_dialog(french, "record")
    french.click("#reset-record")
    expect(row).to_have_count(0)
    french.wait_for_timeout(PAUSE_MS)
    french.click("text=Rétablir le bilan")
    expect(row).to_have_count(1)


def test_the_calendar_opens_a_past_day_and_remembers_it(page):
    day = date.today().replace(day=1) - timedelta(days=1)
    page.click("#new-to-days")
    expect(page.locator("#month-after")).to_be_disabled()
    assert page.locator("#calendar button:enabled").count() == date.today().day
    check_the_dialog(page, "days")
    page.click("#month-before")
    page.click(f"[data-day='{day}']")
    expect(page.locator("#details")).to_contain_text(f"Deal of {day:%b} {day.day}", **LONG_WAIT)
    page.evaluate(SETTLED)
    page.keyboard.press("Space")
    from_menu(page, "#open-days")
    page.click("#month-before")
    expect(page.locator(".is-begun")).to_have_attribute("data-day", str(day))
