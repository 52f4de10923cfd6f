"""Every statement of an explanation, against real piles."""

import random
import re
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pytest

import kingsley
from endings import FALSE_LOSSES, deep_endings
from kingsley.checking.blockages import Rivals, find_blockage
from kingsley.checking.explaining import explain_loss
from kingsley.checking.pool import fit
from kingsley.game.moves import STOCK, TURN, WASTE
from kingsley.game.position import piles_of, position_on, positions_along, table_of
from kingsley.game.symmetry import ranks as ranks_of
from kingsley.game.symmetry import up_to_symmetry
from kingsley.game.validation import check_each_pile
from kingsley.game.verification import parse_moves
from kingsley.game.words import ordinal
from naive import late_positions
from plain_meanings import check_each_sentence, fewest_left_out
from sample_games import LOST_SEEDS, SAT_SETUPS, ending, first_quick, sized


class Numbered(str):
    """A card of the waste or the stock, which knows its place there at the start."""


def numbered(position):
    talon = [Numbered(card) for card in (*position.waste, *position.stock)]
    for number, card in enumerate(talon):
        card.number = number
    return replace(position, waste=tuple(talon[: len(position.waste)]), stock=tuple(talon[len(position.waste) :]))


def numbers(pile):
    return tuple(card.number for card in pile)


def everything_in_reach(position, limit):
    """By real moves, or None if that is more than `limit` positions."""
    found, seen = [position], set()
    for each in found:
        for after in map(each.play, each.legal_moves()):
            if (key := (up_to_symmetry(after), numbers(after.waste))) not in seen:
                seen.add(key)
                found.append(after)
        if len(found) > limit:
            return None
    return found


def some_in_reach(position, games):
    """Along the furthest line, and along random games that seldom turn the stock while they can play."""
    line = kingsley.solve(position, max_nodes=200_000, furthest=True).furthest.moves
    found = list(positions_along(position, parse_moves(line)))
    for chance in map(random.Random, range(games)):
        table = table_of(position)
        for _ in range(150):
            if legal := table.legal_moves():
                weights = [{STOCK: 1, WASTE: 8}.get(move.source, 3) for move in legal]
                table.play(chance.choices(legal, weights)[0])
                found.append(position_on(table))
    return found


def check_the_facts(start, found, positions):
    unplayed = [{*numbers(each.waste), *numbers(each.stock)} for each in positions]
    if isinstance(found, Rivals):
        assert all(cards & set(found.cards) for cards in unplayed)
        assert all(each.waste[0].number in found.cards for each in positions if not each.legal_moves())
        return
    assert all(found.card in cards for cards in unplayed)
    table = table_of(start)
    for _ in range(found.forced_turns):
        assert table.legal_moves() == [TURN]
        table.play(TURN)
    assert table.legal_moves() != [TURN]
    holders = [each.waste for each in positions if found.card in numbers(each.waste)]
    wastes = list(
        {numbers(part): part for each in holders for part in [each[: numbers(each).index(found.card) + 1]]}.values()
    )
    assert wastes
    for waste in wastes:
        assert set(found.under) <= set(numbers(waste[:-1]))
        assert fewest_left_out(waste) >= len(found.left_over)
        if not found.may_have_more_under:
            assert (len(waste) - 1, fewest_left_out(waste)) == (len(found.under), len(found.left_over))
            assert fewest_left_out([*waste, *("A23456789TJQK"[rank - 1] for rank in found.left_over)]) == 0
    if found.deadline is not None:
        check_the_deadline(start, found.deadline, random.Random(1).choice(wastes))


def check_the_deadline(start, deadline, waste):
    """Counts the cards afresh for every moment from the deadline on."""
    one, other = start.reserves
    outside = [
        ranks_of([*waste[:-1], *start.stock[dealt:], *one[:i], *other[:j]])
        for dealt in range(deadline, len(start.stock) + 1)
        for i in range(len(one) + 1)
        for j in range(len(other) + 1)
    ]
    after = np.array([[4, *(8 - ranks.count(rank) for rank in range(1, 14)), 4] for ranks in outside], np.int8).T
    before = after - np.eye(15, dtype=np.int8)[list(ranks_of(waste[-1:]))].T
    assert not (fit(before, len(start.tableau)) & fit(after, len(start.tableau))).any()


def check_the_words(position, found, positions):
    explanation = explain_loss(position)
    check_each_sentence(explanation.text, position, positions)
    for step in explanation.steps:  # Each table has every card once, and its marks are on the cards that they name.
        cards = [*chain.from_iterable(piles_of(step.table).values()), *step.without_place]
        assert sorted(ranks_of(cards)) == sorted([*range(1, 14)] * 8)
        check_each_pile(step.table)
        assert all(
            {"w": step.table.waste, "s": step.table.stock}[each.pile][each.index] is each.card for each in step.marks
        )
    for named in explanation.cards:
        assert {"w": position.waste, "s": position.stock}[named.pile][named.index] == named.card
        assert re.search(rf"\b{named.card}\b", explanation.text)
    assert set(re.findall(r"\b[2-9TJQKA][CSHD]\b", explanation.text)) <= {named.card for named in explanation.cards}
    assert {named.card.number for named in explanation.cards} >= set(
        found.cards if isinstance(found, Rivals) else [found.card]
    )


@sized(8, 120, SAT_SETUPS)
def test_in_endings_each_fact_holds_in_every_position_that_real_moves_reach(game, rules, size):
    checked = 0
    endings = chain.from_iterable(zip(late_positions(game, rules), deep_endings(game, rules, 1), strict=False))
    for position in map(numbered, islice(endings, 400 * size)):
        if position.stock and (found := find_blockage(position)) and (positions := everything_in_reach(position, 400)):
            check_the_facts(position, found, positions)
            check_the_words(position, found, positions)
            if (checked := checked + 1) == size:
                return
    pytest.fail(f"only {checked} endings were small enough")


@pytest.mark.parametrize(
    ("rules", "deals", "least"),
    first_quick(1, [("written", 12, 9), ("written", 150, 120), ("pysol", 60, 12), ("wikipedia", 40, 5)]),
)
def test_in_whole_deals_each_fact_holds_in_the_games_that_are_played(rules, deals, least):
    positions = (kingsley.deal(seed, rules=rules) for seed in range(1, 10**5))
    lost = (each for each in positions if kingsley.solve(each, max_nodes=200_000).verdict == "unwinnable")
    explained = [(each, found) for each in map(numbered, islice(lost, deals)) if (found := find_blockage(each))]
    assert len(explained) >= least
    for position, found in explained:
        check_the_facts(position, found, positions := some_in_reach(position, games=4))
        check_the_words(position, found, positions)


@sized(20, 600, SAT_SETUPS)
def test_a_position_that_can_be_won_has_none(game, rules, size):
    positions = [
        *islice(deep_endings(game, rules, 1), size),
        *(kingsley.deal(n + 1, game, rules) for n in range(size // 10)),
    ]
    explained = [position for position in positions if find_blockage(position)]
    assert "winnable" not in {kingsley.solve(position, max_nodes=50_000).verdict for position in explained}


def test_nor_have_those_whose_wins_version_1_0_0_missed():
    assert not any(map(find_blockage, FALSE_LOSSES))


def test_four_written_losses_in_five_have_one():
    assert sum(bool(find_blockage(kingsley.deal(seed))) for seed in LOST_SEEDS) >= 0.8 * len(LOST_SEEDS)


@pytest.mark.parametrize(
    ("seed", "turns", "sentences"),
    [
        (
            71,
            0,
            [
                "You have to turn 7H, 4H, 9D and 10 more cards, as no other move is possible.",
                "The 3rd that you turn, 9D, can never leave the waste.",
                "Once the 4th card has left the stock, either you cannot uncover the 9D, or it has no place to go",
                "You have to turn that far.",
                "at least 6 cards outside the waste would fit on no foundation",
                "(such as cards of the ranks A, 2, 3, 5, 6 and 8), and the tableau holds only 4.",
            ],
        ),
        (71, 6, ["The 9D, which lies on 7H and 4H, can never leave the waste.", "However far you turn the stock"]),
        (100000116, 0, ["Once the 14th card has left the stock", "No way of playing frees it sooner."]),
        (100000297, 0, ["the 4th card of the stock, 4S, is turned onto a waste that holds 8S, 3D and 8C."]),
        (100000052, 0, ["TH, is turned onto a waste that holds at least 3H, 8D, 4D and 3H."]),
        (100000511, 0, ["You can never play both TS and 3S."]),
        (7, 0, ["The 4th that you turn, K", "No way of playing both clears those cards and leaves a place for"]),
    ],
)
def test_the_sentences_say_what_the_facts_are(seed, turns, sentences):
    *_, position = positions_along(kingsley.deal(seed), [TURN] * turns)
    text = kingsley.solve(position).explanation.text
    assert [sentence for sentence in sentences if sentence not in text] == []


@pytest.mark.parametrize("has_suits", [True, False])
@pytest.mark.parametrize("seed", [220, 7, 100000297, 100000052, 100000511])
def test_each_kind_of_sentence_means_what_it_says_and_tells_which_card(seed, has_suits):
    position = kingsley.deal(seed)
    if not has_suits:
        position = kingsley.read_position(re.sub(r"\b(\w)[CSHD]\b", r"\1", kingsley.format_position(position)))
    position = numbered(position)
    text = explain_loss(position).text
    check_each_sentence(text, position, some_in_reach(position, games=4))
    assert has_suits or not re.search(r"\b[Tt]he [2-9TJQKA]\b", text)


def test_a_sentence_that_is_false_is_caught():
    position = numbered(kingsley.deal(220))
    text, positions = explain_loss(position).text, some_in_reach(position, games=4)
    check_each_sentence(text, position, positions)
    for true, false in [("5th that you turn, 5C", "5th that you turn, 5H"), ("at least 8", "at least 9")]:
        with pytest.raises(AssertionError):
            check_each_sentence(text.replace(true, false), position, positions)
    winnable = numbered(kingsley.deal(1))
    line = list(positions_along(winnable, parse_moves(kingsley.solve(winnable).moves)))
    card = next(each.waste[0] for each in line if each.waste)
    with pytest.raises(AssertionError):
        check_each_sentence(f"The 1st card of the stock, {card}, can never leave the waste.", winnable, line)


def test_with_no_stock_they_do_not_speak_of_one():
    position = replace(ending("Q", "written+cells=1"), tableau=(("K",),), waste=("J",))
    shorter = replace(position, foundations=(position.foundations[0][:9], *position.foundations[1:]))
    assert kingsley.solve(replace(shorter, reserves=(("T", "Q"), ()))).explanation.text.startswith(
        "The 1st card of the waste from the bottom, J, can never leave the waste. Whatever you play, the trapped card"
        " never has a place to go."
    )


def test_a_position_whose_piles_are_lists_gets_the_same():
    position = kingsley.deal(71)
    assert kingsley.solve(kingsley.Position(**position.to_json())).explanation == explain_loss(position)


def test_other_games_and_other_verdicts_have_none():
    assert explain_loss(kingsley.deal(1, "racing-aces")) is explain_loss(kingsley.deal(1, "deuces-and-queens")) is None
    assert (
        kingsley.solve(ending("KQJ")).explanation is kingsley.solve(kingsley.deal(71), max_nodes=1).explanation is None
    )


def test_ordinals():
    numbers = 1, 2, 3, 4, 11, 12, 13, 21, 22, 63
    assert " ".join(map(ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 63rd"
