"""In a real browser, a slip of the finger does nothing, and quick input that was meant is all taken."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import kingsley
from kingsley.game.position import table_of
from pages import FAULTS, LAPTOP, SMALL_PHONE, resize, watched_page
from playing import LONG_WAIT, PAUSE_MS, SETTLED, begin, follow, marked, middle_of, moves_made, pile, shows, upload
from sample_games import ending


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_quickly(page, *points):
    """A fifth of a second apart. In Firefox, a touch that a test sends makes no click, so the mouse stands in."""
    if page.context.browser.browser_type.name == "chromium":
        touch_quickly(page, points)
    else:
        for point in points:
            page.mouse.click(*point)
            page.wait_for_timeout(100)
    page.wait_for_timeout(PAUSE_MS)


def touch_quickly(page, points):
    session, start = page.context.new_cdp_session(page), page.evaluate("Date.now()")
    for number, (x, y) in enumerate(points):  # The taps carry their own times, so a slow machine does not part them.
        for kind, touches in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": touches, "timestamp": (start + 200 * number) / 1000}
            session.send("Input.dispatchTouchEvent", event)
        page.wait_for_timeout(200)
        page.evaluate(SETTLED)


def double_tap(page, selector):
    tap_quickly(page, *[centre(page, selector)] * 2)


def open_deal(page, position):
    upload(page, position)
    page.wait_for_timeout(PAUSE_MS)


def test_only_the_top_card_of_a_reserve_is_played_by_a_double_tap(phone):
    open_deal(phone, position := kingsley.deal(20261231000, rules="pysol"))
    move = next(move for move in position.legal_moves() if move.startswith("r"))
    row = f"[data-pile={move[:2]}]"
    covered = phone.locator(f"{row} .card").nth(2).bounding_box()
    for point in (covered["x"] + 6, covered["y"] + 20), centre(phone, f"{row} .label"):
        tap_quickly(phone, point, point)
        assert (moves_made(phone), marked(phone, "held")) == (0, [])
    double_tap(phone, f"{row} .card:last-child")
    assert moves_made(phone) == 1


def test_a_double_tap_on_the_destination_leaves_the_card_there(phone):
    open_deal(phone, position := kingsley.deal(617))
    tap_quickly(phone, middle_of(phone, "t1"), *[middle_of(phone, "f1")] * 2)
    shows(phone, table_of(position.play("t1-f1")))
    assert marked(phone, "held") == []
    tap_quickly(phone, middle_of(phone, "f1"))
    assert marked(phone, "held") == ["f1"]


@pytest.mark.parametrize("screen", [SMALL_PHONE, LAPTOP, {"width": 412, "height": 915}], ids=str)
def test_a_double_tap_answers_one_question(phone, screen):
    resize(phone, screen)
    for trait, rules in ("refills_tableau", "refilled"), ("starts_with_waste", "pysol-manual"):
        box = phone.locator(f"label:has([name={trait}][value=true])").bounding_box()
        tap_quickly(phone, *[(box["x"] + 8, box["y"] + box["height"] - 3)] * 2)
        expect(phone.locator("[name=ruleSet]")).to_have_value(rules)


def test_a_card_in_flight_does_not_swallow_a_tap_on_the_stock(browser, address):
    with watched_page(browser, address, reduced_motion="no-preference") as page:
        page.goto(f"{address}#new")
        open_deal(page, kingsley.deal(11))
        page.evaluate("""() => {
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...given) { animate.apply(this, given).pause() }}""")
        stock = middle_of(page, "s")
        for count in 1, 2, 3:  # Each card stays in the air, right over the stock.
            page.mouse.click(*stock)
            assert moves_made(page) == count


def test_what_comes_under_the_finger_is_not_pressed(phone):
    follow(phone, 3, hints=True)
    phone.click(".more", **LONG_WAIT)
    phone.locator(".offer:has-text('Turn the stock')").scroll_into_view_if_needed()
    phone.wait_for_timeout(PAUSE_MS)
    double_tap(phone, ".offer:has-text('Turn the stock')")
    assert (pile(phone, "w"), moves_made(phone)) == ("?", 1)
    double_tap(phone, ".pad [data-rank='2']")
    assert (pile(phone, "w"), moves_made(phone)) == ("2", 1)


def test_a_key_of_the_pad_that_stays_under_the_finger_counts_each_time(phone):
    begin(phone, "followed")
    phone.wait_for_timeout(PAUSE_MS)
    jack, seven = (centre(phone, f".pad [data-rank='{rank}']") for rank in "J7")
    tap_quickly(phone, jack, jack, seven, seven, seven)
    assert pile(phone, "r1").rstrip("?") == "JJ777" and phone.evaluate(FAULTS) == []
    tap_quickly(phone, *[centre(phone, ".pad .erase")] * 3)
    assert pile(phone, "r1").rstrip("?") == "JJ"


def click_while_a_key_changes_the_page(page, selector, key):
    page.mouse.move(*centre(page, selector))
    page.mouse.down()
    page.keyboard.press(key)
    page.evaluate(SETTLED)
    page.mouse.up()


def test_a_press_counts_once_if_the_pad_is_drawn_anew_under_it(page):
    begin(page, "followed")
    page.wait_for_timeout(PAUSE_MS)
    click_while_a_key_changes_the_page(page, ".pad [data-rank='J']", "7")
    assert pile(page, "r1").rstrip("?") == "7J"


def test_so_it_does_on_the_stock(page):
    open_deal(page, kingsley.deal(15))
    click_while_a_key_changes_the_page(page, ".stock .card", "Space")
    assert moves_made(page) == 2


def with_one_tap(page):
    page.evaluate("localStorage.setItem('one tap', true)")


def test_one_tap_plays_a_card_home_and_a_second_does_not_play_the_next(phone):
    with_one_tap(phone)
    open_deal(phone, position := kingsley.deal(20261231000, rules="pysol"))
    move = next(move for move in position.legal_moves() if move.startswith("t"))
    double_tap(phone, f"[data-pile={move[:2]}] .card")
    shows(phone, table_of(position.play(move)))
    assert marked(phone, "held") == []


def test_a_card_with_a_choice_is_only_picked_up_and_the_menu_turns_one_tap_off(phone):
    with_one_tap(phone)
    up, down = tuple("A23456789TJQK"), tuple("KQJT98765432A")
    foundations = (up[:6], up, up, up, down[:6], down, down, down)
    reserves = tuple("KQJT987"), tuple("A234567")
    open_deal(phone, replace(ending(""), foundations=foundations, reserves=reserves))
    tap_quickly(phone, middle_of(phone, "r1"))  # The 7 fits a rising pile and a falling one.
    assert (moves_made(phone), marked(phone, "held")) == (0, ["r1"])
    phone.click("#open-menu")
    phone.uncheck("#one-tap")
    assert phone.evaluate("localStorage.getItem('one tap')") == "false"


def test_a_drag_of_a_covered_card_says_why_nothing_happens(page):
    open_deal(page, position := kingsley.deal(618))
    covered = page.locator("[data-pile=r1] .card").nth(2).bounding_box()
    page.mouse.move(covered["x"] + 5, covered["y"] + 20)
    page.mouse.down()
    page.mouse.move(*middle_of(page, "f1"), steps=3)
    page.mouse.up()
    expect(page.locator(".remark")).to_contain_text("Only the top card")
    shows(page, table_of(position))


def test_a_phone_is_told_to_tap_and_where_to_park(phone):
    if phone.context.browser.browser_type.name != "chromium":
        pytest.skip("only Chromium emulates a finger")
    open_deal(phone, kingsley.deal(619, rules="pysol"))
    assert "Tap a card" in phone.inner_text("#message") and "lick" not in phone.inner_text("#message")
    phone.click("#message >> text=How to play")
    expect(phone.locator("#lessons")).to_contain_text("Once the stock is gone, you may park")
    assert "lick" not in phone.inner_text("#how")
