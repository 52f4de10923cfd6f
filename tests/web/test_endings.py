"""What a game took, how it ended, and the ways on from there."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

import asking
import kingsley
from kingsley.game.position import table_of
from kingsley.web.games import Effort, PlayedGame
from pages import FAULTS, SCREENS, resize
from playing import LONG_WAIT, PAUSE_MS, SETTLED, click, moves_made, shows, upload
from sample_games import ending

STUCK_AFTER_ONE = replace(ending("JQ", "written+cells=1+no-take-back+no-transfer"), tableau=((),), waste=("K",))


def test_the_clock_leaves_out_long_pauses_and_stops_at_the_win():
    begun = datetime(2027, 1, 1, tzinfo=UTC)
    game = PlayedGame("", ending("KQJ"), begun=begun, effort=Effort())
    for seconds in 10, 25, 4000, 3990:  # The last is a clock that was set back.
        game = game.played_at(begun + timedelta(seconds=seconds))
    assert game.effort.seconds == 25 + 120
    won = replace(game, was_won=True)
    assert won.played_at(begun + timedelta(days=1)) == won.aided("hints") == won


def test_help_is_counted_up_to_the_win(client):
    game = asking.begin(client, ending("KQJ"))
    for question in "hint", "peek", "peeking-hint":
        asking.answer(client, f"{game}/ask/{question}")
    client.post(f"{game}/play", json={"moves": ["r1-f1"] * 3})
    asking.answer(client, f"{game}/ask/chart")
    view = client.get(game).json
    assert view["effort"] | {"seconds": 0} == {"seconds": 0, "hints": 2, "peeks": 1, "reviews": 0}
    assert view["streak"] == 1 and not view["is_unaided"]


def test_a_game_is_lost_only_from_the_moves_after_which_she_was_told_so(client):
    game = asking.begin(client, kingsley.deal(4, rules="pysol"), ["s-w"] * 4)  # The second move loses.
    assert not client.get(game).json["is_lost"]
    asking.answer(client, f"{game}/ask/peek")
    assert [client.post(f"{game}/{action}", json={}).json["is_lost"] for action in ("undo", "redo")] == [False, True]
    asking.answer(client, f"{game}/ask/review")
    assert [client.post(f"{game}/undo", json={}).json["is_lost"] for _ in range(3)] == [True, True, False]
    assert not client.post(f"{game}/play", json={"moves": ["t2-f5"]}).json["is_lost"]


def test_a_win_shows_what_it_took_also_after_a_reload_and_deals_again_at_a_tap(page):
    upload(page, ending("KQJ", "pysol+cells=4+no-transfer"))
    page.keyboard.press("h")
    page.click(".offer.main", **LONG_WAIT)
    for _ in range(2):
        expect(page.locator(".ending h2")).to_have_text("You won!")
        moves, time, help_used, streak = page.locator(".ending dd").all_inner_texts()
        assert (moves, time[1], help_used, streak) == ("3", ":", "1 hint", "1")
        page.reload()
    page.click(".ending >> text=Deal again")
    expect(page.locator("#details")).to_contain_text("pysol+no-transfer rules · move 0")
    assert page.locator("dialog[open]").count() == 0 and page.locator(".reserve .card").count() == 26


def test_a_stuck_game_offers_every_way_on(french):
    upload(french, STUCK_AFTER_ONE)
    for way_back in "Annuler le coup", "Rejouer la donne":
        click(french, "w-t1")
        french.evaluate(SETTLED)
        french.reload()
        expect(french.locator(".ending h2")).to_have_text("La partie est bloquée")
        for screen in SCREENS:
            resize(french, screen)
            assert french.evaluate(FAULTS) == []
            for button in french.locator(".ending button").all():
                expect(button).to_be_in_viewport(ratio=1)
        french.click(f".ending >> text={way_back}")
        shows(french, table_of(STUCK_AFTER_ONE))
        french.wait_for_timeout(PAUSE_MS)


def test_a_game_that_a_peek_finds_lost_stays_so_after_a_reload(page):
    upload(page, kingsley.deal(34), ["s-w"])
    page.click("#peek")
    expect(page.locator(".ending h2")).to_have_text("This game is lost", **LONG_WAIT)
    page.reload()
    expect(page.locator(".ending button")).to_have_count(4)
    page.keyboard.press("Space")
    assert moves_made(page) == 2
