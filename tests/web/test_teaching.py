"""In a real browser, the page as a teacher: rules, refusals, hints in steps and reviews."""

import re
from functools import cache
from itertools import accumulate

import pytest
from playwright.sync_api import expect

import kingsley
from kingsley.game.position import table_of
from pages import FAULTS, SCREENS, SIDEWAYS, SMALL_TARGETS, TINY_PHONE, resize, serious_findings
from plain_meanings import SOLVER_WORDS
from playing import LONG_WAIT, PAUSE_MS, SETTLED, as_seen, begin, click, drag, from_menu, marked, shows, upload
from sample_games import as_followed, ending, greedys_game

NOTATION = re.compile(r"\b([rtf]\d+|[sw])-([tf]\d+|w)\b", re.IGNORECASE)
IS_CUT = "(node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1"


def positions_of(start, moves):
    return list(accumulate(moves, kingsley.Position.play, initial=start))


@cache
def hint_in_steps():
    for position in positions_of(*greedys_game(2)):
        if (moves := kingsley.hint(position.hidden(), alternatives=0).moves)[2:]:
            return position, moves


def open_review(page, name):
    """Each name is a game of its own, which was lost by a mistake."""
    start, moves = greedys_game(2)
    moves = moves[: 60 + len(name)]
    upload(page, start, moves, name=name)
    from_menu(page, "#review")
    expect(page.locator(".point").first).to_be_visible(**LONG_WAIT)
    page.wait_for_timeout(PAUSE_MS)
    return positions_of(start, moves), kingsley.review(start, moves)


def test_plain_answers_find_the_rules_and_how_to_play_follows_them(page):
    expect(page.locator("[name=starts_with_waste]").first).to_be_hidden()
    for trait, rules in [
        ("refills_tableau", "refilled"),
        ("starts_with_waste", "pysol-manual"),
        ("refills_waste", "pysol"),
    ]:
        page.check(f"[name={trait}][value=true]")
        expect(page.locator("[name=ruleSet]")).to_have_value(rules)
    page.check("[name=starts_with_waste][value=false]")
    page.click("summary")
    for restriction in "no-take-back", "no-reserve-parking", "no-waste-parking":
        page.check(f"[value={restriction}]")
    expect(page.locator("[name=ruleSet]")).to_have_value("wikipedia")
    page.click("#learn")
    expect(page.locator("#lessons")).to_contain_text("fills by itself")
    expect(page.locator("#lessons")).to_contain_text("or from the waste to the tableau")
    assert page.locator("#lessons .card").count() > 15
    expect(page.locator("#tips li")).to_have_count(3)
    expect(page.locator("#winning")).not_to_contain_text("Park")
    page.keyboard.press("Escape")
    page.select_option("[name=game]", "deuces-and-queens")
    page.wait_for_timeout(PAUSE_MS)
    page.click("#learn")
    expect(page.locator("#lessons")).to_contain_text("one rank above or below")
    expect(page.locator("#winning")).to_be_hidden()


def test_another_game_says_that_it_changes_the_rules_and_they_come_back(page):
    page.click("summary")
    page.select_option("[name=cells]", "3")
    page.select_option("[name=game]", "deuces-and-queens")
    expect(page.locator("#rules-notice")).to_contain_text("written+cells=3 rules, so they have changed to pysol")
    page.select_option("[name=game]", "aces-and-kings")
    expect(page.locator("#rules-notice")).to_be_hidden()
    begin(page)
    expect(page.locator("#details")).to_contain_text("written+cells=3 rules")


def test_a_card_that_cannot_move_says_why_and_a_screen_reader_is_told_all(page):
    upload(page, kingsley.deal(617))
    for act, words in [
        (lambda: page.locator("[data-pile=r1] .card").last.click(), "cannot move. The foundations now take 2 or Q"),
        (lambda: page.locator("[data-pile=r1] .card").first.click(position={"x": 5, "y": 20}), "Only the top card"),
        (lambda: drag(page, "t1-f5"), "cannot go to foundation 5"),
        (lambda: page.keyboard.press("w"), "no card in the waste"),
    ]:
        act()
        expect(page.locator(".remark")).to_contain_text(words)
    expect(page.locator("#announcer")).to_contain_text("The 10 of clubs cannot move")
    page.keyboard.press("1")
    expect(page.locator("#announcer")).to_contain_text(
        "Tableau 1: 2 of hearts is picked up. It can go to foundation 1, "
    )
    expect(page.locator(":focus")).to_have_attribute(
        "aria-label", "Foundation 1, A up to K, takes the card, ace of clubs"
    )
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text(
        "You moved 2 of hearts from tableau 1 to foundation 1, on ace of clubs."
    )
    page.keyboard.press("u")
    expect(page.locator("#announcer")).to_contain_text("Undone")


def test_a_hint_is_followed_step_by_step_from_the_table(page):
    position, moves = hint_in_steps()
    upload(page, position)
    page.keyboard.press("h")
    expect(page.locator(".step")).to_have_count(len(moves), **LONG_WAIT)
    assert not NOTATION.search(page.content())
    for number, move in enumerate(moves, 1):
        source, target = move.split("-")
        assert set(marked(page, "hinted")) == {source, target}
        card = page.locator(f"[data-pile={source}] .card").last.evaluate("(card) => card.innerText + card.dataset.suit")
        expect(page.locator(".tag").first).to_have_text(f"{number}{card}")
        if number == 1:
            page.locator(".step").first.click()
        else:
            click(page, move)
        shows(page, table_of(position := position.play(move)))
    expect(page.locator("#arrows")).to_have_count(0)


def test_a_review_hides_the_better_move_until_she_has_tried_and_changes_nothing(page):
    positions, review = open_review(page, "a")
    (losing,) = (point for point in review.turning_points if point.is_losing)
    assert [int(re.search(r"\d+", text)[0]) for text in page.locator(".point").all_inner_texts()] == [
        point.number for point in review.turning_points
    ]
    page.click(".dot:has(.losing)")
    shows(page, table_of(positions[losing.number - 1]))
    assert "way to win" not in page.inner_text("#panel") and marked(page, "hinted") == []
    click(page, losing.move)
    expect(page.locator("#message")).to_contain_text("That loses the game too", **LONG_WAIT)
    page.click("text=Try again")
    for move in losing.better:
        page.evaluate(SETTLED)
        drag(page, move)
    expect(page.locator("#message")).to_contain_text("Well done", **LONG_WAIT)
    expect(page.locator("#message")).to_contain_text("It could have been foreseen")
    assert not NOTATION.search(page.content())
    page.keyboard.press("Escape")
    shows(page, table_of(positions[-1]))
    page.reload()
    shows(page, table_of(positions[-1]))


def test_play_from_here_keeps_the_better_move_that_she_found(page):
    positions, review = open_review(page, "abc")
    (losing,) = (point for point in review.turning_points if point.is_losing)
    page.click(".dot:has(.losing)")
    for move in losing.better:
        page.evaluate(SETTLED)
        drag(page, move)
    expect(page.locator("#message")).to_contain_text("Well done", **LONG_WAIT)
    page.click("#resume")
    expect(page.locator("#message")).to_contain_text("This is a copy, with your try")
    shows(page, table_of(positions_of(positions[losing.number - 1], losing.better)[-1]))


def test_a_try_in_a_lost_game_is_not_praised(page):
    upload(page, kingsley.deal(7), ["s-w"] * 2)
    from_menu(page, "#review")
    page.locator("#moment").fill("1", **LONG_WAIT)
    expect(page.locator("#message h2")).to_have_text("Move 2: already lost")
    page.locator("#table").press("Space")
    expect(page.locator("#message")).to_contain_text("The game was already lost here", **LONG_WAIT)
    assert not re.search("Well done|%", page.inner_text("#message"))


def test_the_plot_and_the_keyboard_go_to_any_move(page):
    positions, review = open_review(page, "ab")
    page.locator("#moment").click(position={"x": 0.5, "y": 5})
    shows(page, table_of(positions[0]))
    for key, count in [("ArrowRight", 1), ("y", 2), ("u", 1)]:
        page.keyboard.press(key)
        shows(page, table_of(positions[count]))
    for point in review.turning_points:
        page.keyboard.press("n")
        shows(page, table_of(positions[point.number - 1]))
    page.locator("#moment").fill(str(review.losing_move - 1))
    page.keyboard.press("h")
    assert set(marked(page, "hinted")) == set(review.better.split("-"))
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("Well done", **LONG_WAIT)


def test_a_followed_game_is_reviewed_by_its_chances(page):
    start, moves = greedys_game(2)
    page.evaluate("localStorage.setItem('hints when following', false)")
    upload(page, as_followed(start, moves[:60]), moves[:60])
    from_menu(page, "#review")
    expect(page.locator("#message")).to_contain_text("can only weigh the chances", **LONG_WAIT)
    page.wait_for_timeout(PAUSE_MS)
    page.locator(".point:has(.mistake)").first.click()
    page.keyboard.press("Space")
    expect(page.locator("#message")).to_contain_text("better than your move", **LONG_WAIT)
    page.click("text=Show the better move")
    page.evaluate(SETTLED)
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("Well done", **LONG_WAIT)


def test_a_card_says_why_it_cannot_move_in_the_review_of_a_won_game(page):
    upload(page, position := kingsley.deal(617), kingsley.solve(position).moves)
    from_menu(page, "#review")
    # The panel is drawn anew when the search for turning points ends, which clears a remark.
    expect(page.locator("#moment")).to_be_visible(**LONG_WAIT)
    expect(page.locator("#message")).not_to_contain_text("Looking for the moves", **LONG_WAIT)
    page.locator("#moment").fill("0")
    shows(page, table_of(position))
    page.keyboard.press("w")
    expect(page.locator(".remark")).to_contain_text("no card in the waste")


def test_a_reviews_buttons_are_in_view_under_the_tallest_table(french):
    upload(french, kingsley.deal(31, "deuces-and-queens"), ["s-w"] * 5)
    from_menu(french, "#review")
    expect(french.locator("#close-review")).to_be_in_viewport(ratio=1, **LONG_WAIT)
    assert french.evaluate(FAULTS) == []


def test_a_game_finishes_by_itself_and_one_undo_takes_that_back(page):
    upload(page, position := ending("KJQ"))
    click(page, "r1-t1")
    expect(page.locator("#message")).to_contain_text("You won")
    page.keyboard.press("u")
    shows(page, table_of(position.play("r1-t1")))
    page.click("text=Send all the cards home")
    expect(page.locator("#message")).to_contain_text("You won")
    expect(page.locator(".ending dd").nth(2)).to_have_text("none")


def test_the_deal_of_the_day_opens_with_its_grade(page):
    begin(page, "daily")
    expect(page.locator("#details")).to_contain_text("Deal of ")
    expect(page.locator("#grade")).to_have_text(re.compile("easy|medium|hard"), **LONG_WAIT)


def test_the_page_follows_the_browser_and_has_a_switch(french):
    expect(french.locator("#new-title")).to_have_text("Nouvelle partie")
    french.select_option("[name=ruleSet]", "refilled")
    for language, title in [("en", "New game"), ("fr", "Nouvelle partie")]:
        french.select_option("#new .language", language)
        expect(french.locator("#new-title")).to_have_text(title)
        expect(french.locator("[name=ruleSet]")).to_have_value("refilled")
    french.check("[value=followed]")
    french.fill("[name=title]", "<b>Chez Zoé")
    begin(french)
    french.keyboard.type("vdrjqk")
    expect(french.locator("#message")).to_contain_text("7 de la réserve 1")
    assert "".join(french.locator("[data-pile=r1] b").all_inner_texts()).rstrip("?") == "VDRVDR"
    french.click("#open-menu")
    french.select_option("#menu .language", "en")
    expect(french.locator("#message")).to_contain_text("card 7 of reserve 1")
    expect(french.locator("#details")).to_contain_text("<b>Chez Zoé")
    assert "".join(french.locator("[data-pile=r1] b").all_inner_texts()).rstrip("?") == "JQKJQK"


@pytest.mark.parametrize("language", [pytest.param("page", marks=pytest.mark.exhaustive), "french"])
@pytest.mark.usefixtures("address")
def test_a_hint_and_the_header_are_whole_on_every_screen(request, browser, language):
    page = request.getfixturevalue(language)
    upload(page, hint_in_steps()[0], followed=True)
    page.keyboard.press("h")
    expect(page.locator(".offer").first).to_be_visible(**LONG_WAIT)
    for screen in [*SCREENS, {"width": 1366, "height": 768}]:
        resize(page, screen)
        expect(page.locator(".offers .reason")).to_be_in_viewport(ratio=1)
        assert page.evaluate(FAULTS) == [] and not page.locator("#details").evaluate(IS_CUT)
        if screen in (TINY_PHONE, SIDEWAYS):
            expect(page.locator(".more")).to_be_in_viewport(ratio=1)
    resize(page, TINY_PHONE)
    page.click(".more")
    expect(page.locator(".others .offer").first).to_be_visible()
    expect(page.locator("#below")).to_be_visible()


@pytest.mark.parametrize("language", [pytest.param("page", marks=pytest.mark.exhaustive), "french"])
@pytest.mark.usefixtures("address")
def test_axe_has_no_serious_finding_on_any_screen(request, browser, language):
    page = request.getfixturevalue(language)

    def check(selector):
        expect(page.locator(selector).first).to_be_visible(**LONG_WAIT)
        page.evaluate(SETTLED)
        assert (selector, serious_findings(page)) == (selector, [])

    page.click("summary")
    check("#restrictions label")
    page.click("#learn")
    check("#lessons .card")
    page.keyboard.press("Escape")
    begin(page, "followed")
    check(".pad")
    from_menu(page, "#open-new")
    open_review(page, f"in {language}")
    check(".point")
    page.click(".point")
    check("#arrows.played")
    page.keyboard.type("h")
    check(".offer")
    page.keyboard.press("Escape")
    page.keyboard.type("h")
    check(".offer")
    page.click("#open-menu")
    check("#one-tap")
    page.click("#show-waste")
    check("#waste-cards .chip")


def test_axe_can_find_something(page):
    page.evaluate("document.querySelector('#learn').textContent = ''")
    assert [name for name, _ in serious_findings(page)] == ["button-name"]


def test_a_review_shows_its_chart_while_it_searches_and_outlasts_a_reload(page):
    upload(page, position := kingsley.deal(6_000_476, rules="wikipedia"), ["s-w"] * 2)  # It takes over a minute.
    from_menu(page, "#review")
    expect(page.locator("#curve polyline")).to_have_count(1, **LONG_WAIT)
    page.keyboard.press("u")
    for _ in range(2):
        expect(page.locator("#message")).to_contain_text("You turned up", **LONG_WAIT)
        table = table_of(position.play("s-w"))
        for _ in range(50):  # Both moves turn up a card, so the message may come before the table has settled.
            if page.evaluate(SETTLED) == [as_seen(table), []]:
                break
            page.wait_for_timeout(100)
        shows(page, table)
        page.reload()
    page.click("#close-review", **LONG_WAIT)
    page.evaluate(SETTLED)
    page.reload()
    page.evaluate(SETTLED)
    expect(page.locator("#plot")).to_be_hidden()


def test_a_review_leads_with_what_to_learn_in_a_players_words(page):
    _, review = open_review(page, "abcd")
    expect(page.locator("#message > p").first).to_contain_text(f"At move {review.losing_move},")
    assert not SOLVER_WORDS.search(page.inner_text("body"))


@pytest.mark.parametrize("seed", [7, 34])
def test_a_loss_is_shown_on_the_cards_step_by_step(french, seed):
    upload(french, position := kingsley.deal(seed))
    french.click("#peek")
    french.click("text=Voir pourquoi", **LONG_WAIT)
    steps = kingsley.solve(position).explanation.steps
    for number, step in enumerate(steps, 1):
        expect(french.locator("#steps h2")).to_contain_text(f"({number}/4)")
        drawn = {
            pile.get_attribute("data-pile"): int(pile.get_attribute("data-count"))
            for pile in french.locator("#steps .pile").all()
        }
        assert drawn == {str(pile): len(cards) for pile, cards in table_of(step.table).piles.items()}
        french.keyboard.press("ArrowRight")
    expect(french.locator("#steps .named-cards").first.locator(".chip")).to_have_count(len(steps[-1].without_place))
    assert serious_findings(french) == []
    french.keyboard.press("Escape")
    shows(french, table_of(position))


@pytest.mark.parametrize("game", ["racing-aces", "deuces-and-queens"])
def test_on_the_narrowest_phone_a_hint_leaves_every_card_readable_and_large_enough(french, game):
    start = kingsley.deal(3, game)
    moves = kingsley.solve(start).moves
    position = next(each for each in positions_of(start, moves)[30:] if kingsley.hint(each, blind=True).moves[2:])
    upload(french, position)
    french.keyboard.press("h")
    expect(french.locator(".tag").first).to_be_visible(**LONG_WAIT)
    for screen in SCREENS:
        resize(french, screen)
        assert (screen, french.evaluate(FAULTS), french.evaluate(SMALL_TARGETS)) == (screen, [], [])
