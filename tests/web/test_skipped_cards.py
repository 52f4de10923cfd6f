"""In a followed game, a card that she skipped is put in between two others."""

import pytest
from playwright.sync_api import expect

import kingsley
from asking import begin
from kingsley.game.position import position_after
from kingsley.game.verification import parse_moves
from playing import begin as begin_on_the_page
from playing import pile


def enter(client, game, ranks):
    for rank in ranks:
        place = dict(zip(("pile", "index"), client.get(game).json["wanted"], strict=True))
        assert client.post(f"{game}/enter", json=place | {"rank": rank}).status_code == 200


def insert(client, game, name, index, rank):
    return client.post(f"{game}/insert", json={"pile": name, "index": index, "rank": rank}).json


def ranks_in(view, name):
    return "".join(card[0] for card in view["frames"][-1]["piles"][name].split())


def test_while_the_deal_is_entered_the_later_cards_move_on_across_the_piles(client):
    begun = client.post("/api/new/followed", json={"game": "acey-and-kingsley", "rules": "pysol"}).json
    game = f"/api/games/{begun['id']}"
    enter(client, game, "A2456789TJQK3" + "98")
    view = insert(client, game, "r1", 2, "3")
    assert (ranks_in(view, "r1"), ranks_in(view, "r2")[:4]) == ("A23456789TJQK", "398?")
    assert view["wanted"] == ["r2", 3]
    assert "no card can be missing" in insert(client, game, "f1", 0, "3")["error"]


@pytest.mark.parametrize(("rules", "skipped"), [("written", 0), ("written", 2), ("pysol", 0), ("pysol", 1)])
def test_a_turn_that_she_skipped_gives_the_table_that_she_really_has(client, rules, skipped):
    deal = kingsley.deal(617, rules=rules)
    real = position_after(deal, parse_moves(["s-w"] * 4))
    typed = [card[0] for index, card in enumerate(real.waste) if index != skipped]
    start = kingsley.read_position(deal.hidden().to_json() | {"waste": typed[: len(deal.waste)]})
    game = begin(client, start)
    for rank in typed[len(deal.waste) :]:
        client.post(f"{game}/play", json={"moves": ["s-w"]})
        enter(client, game, rank)
    view = insert(client, game, "w", skipped, real.waste[skipped][0])
    assert ranks_in(view, "w") == "".join(card[0] for card in real.waste)
    assert (len(ranks_in(view, "s")), view["moves"], view["wanted"]) == (len(real.stock), 4, None)


def test_a_rank_that_is_used_up_changes_nothing(client):
    begun = client.post("/api/new/followed", json={"game": "acey-and-kingsley", "rules": "written"}).json
    game = f"/api/games/{begun['id']}"
    enter(client, game, "AAAA2")
    assert "shown already" in insert(client, game, "r1", 4, "A")["error"]
    assert ranks_in(client.get(game).json, "r1").startswith("AAAA2?")


def test_the_page_asks_for_it_by_a_button_or_a_key(page):
    begin_on_the_page(page, "followed")
    page.keyboard.type("2467c")
    page.locator("[data-pile=r1] .card").nth(1).click(position={"x": 5, "y": 20})
    page.click("text=I skipped a card before it")
    expect(page.locator("#message")).to_contain_text("Which card came just before")
    page.keyboard.type("3c")
    for key in ["ArrowRight"] * 12 + ["Enter", "i", "1", "0"]:
        page.keyboard.press(key)
    assert pile(page, "r1").rstrip("?") == "2341067"
