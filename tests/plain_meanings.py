"""Reads an explanation of a loss as a player would, from its words alone, and checks each sentence on real piles.

Each card of the waste and the stock must be an object of its own, to be told from its twins.
A sentence that is not known here fails.
"""

import re

import numpy as np

from kingsley.checking.pool import fit
from kingsley.game.moves import TURN, WASTE
from kingsley.game.position import table_of
from kingsley.game.symmetry import ranks as ranks_of

CARD = r"\b[2-9TJQKA][CSHD]?\b"
NTH = r"(\d+)(?:st|nd|rd|th)"
PLACE = rf"[Tt]he {NTH} card of the (stock|waste from the bottom)"
TRAPPED = rf"(?:the trapped card|the ({CARD}))"
DILEMMA = f"either you cannot uncover {TRAPPED}, or it has no place to go when you do"
NO_ROOM = r"(?: \(such as cards of the ranks (.*)\))?, and the tableau holds only (\d)"
MEANINGS = []
SOLVER_WORDS = re.compile(r"\b(nodes?|bounds?|proof|proved|search|SAT|solver|seed|verdict|undecided)\b", re.IGNORECASE)


def fewest_left_out(cards_outside):
    counts = [8 - ranks_of(cards_outside).count(rank) for rank in range(1, 14)]
    return next(cells for cells in range(105) if fit(np.array([[4], *zip(counts), [4]], np.int8), cells)[0])


def check_each_sentence(text, start, positions):
    """`positions` are those that real moves reach: all of them, or a sample."""
    reader = Reader(start, positions)
    for sentence in text.removesuffix(".").split(". "):
        matches = [(found, check) for pattern, check in MEANINGS if (found := re.fullmatch(pattern, sentence))]
        assert len(matches) == 1, sentence
        found, check = matches[0]
        check(reader, *found.groups())


def meaning(pattern):
    def note(check):
        MEANINGS.append((pattern, check))
        return check

    return note


class Reader:
    def __init__(self, start, positions):
        self.start, self.positions = start, positions
        self.it, self.deadline, self.rivals = None, None, []

    def card_at(self, nth, pile):
        return (self.start.stock if pile == "stock" else self.start.waste)[int(nth) - 1]

    def wastes_up_to_it(self):
        wastes = (each.waste for each in self.positions)
        found = [waste[: index + 1] for waste in wastes for index, card in enumerate(waste) if card is self.it]
        assert found
        return found

    def check_it_has_no_move(self, name=None, dealt=0):
        """Whenever it is uncovered, from so many dealt cards on."""
        assert name in (None, self.it)
        for each in self.positions:
            if each.waste and each.waste[-1] is self.it and len(self.start.stock) - len(each.stock) >= dealt:
                assert all(move.source != WASTE for move in table_of(each).legal_moves())

    @meaning(r"You have to turn (.*?)(?: onto (.*))?, as no other move is possible")
    def forced_turns(self, cards, waste):
        named = re.findall(CARD, re.sub(r"\d+ (more )?cards?", "", cards))
        count = len(named) + sum(map(int, re.findall(r"(\d+) (?:more )?cards?", cards)))
        assert named == list(self.start.stock[: len(named)])
        self.check_listed(waste or "", self.start.waste)
        self.it = self.start.stock[0]
        self.check_only_turns(count)

    def check_only_turns(self, count):
        table = table_of(self.start)
        for _ in range(count):
            assert table.legal_moves() == [TURN]
            table.play(TURN)

    def check_listed(self, words, cards):
        assert words == f"{len(cards)} cards" or re.findall(CARD, words) == list(cards)

    @meaning(r"It can never leave the waste")
    def never_leaves(self):
        assert all(any(card is self.it for card in (*each.waste, *each.stock)) for each in self.positions)

    @meaning(rf"The {NTH} that you turn, ({CARD}), can never leave the waste")
    def turned_card(self, nth, name):
        self.placed_card(nth, "stock", name)

    @meaning(rf"{PLACE}, ({CARD}), can never leave the waste")
    def placed_card(self, nth, pile, name):
        self.it = self.card_at(nth, pile)
        assert self.it == name
        self.never_leaves()

    @meaning(rf"The ({CARD}), which lies (?:on (.*)|at the bottom), can never leave the waste")
    def card_in_the_waste(self, name, under):
        count = int(under.split()[0]) if under and under.endswith(" cards") else len(re.findall(CARD, under or ""))
        self.check_listed(under or "", self.start.waste[:count])
        self.placed_card(count + 1, "waste", name)

    @meaning(rf"Whatever you play, {PLACE}, ({CARD}), (?:goes to the waste|is turned onto a waste that holds (.*))")
    def lands(self, nth, pile, name, held):
        self.it = self.card_at(nth, pile)
        assert self.it == name
        for *under, _ in self.wastes_up_to_it() if held else ():
            if count := re.search(r"(\d+) cards$", held):
                size = int(count[1])
            else:
                size = len(named := re.findall(CARD, held))
                assert all(named.count(card) <= under.count(card) for card in named)
                assert all(any(self.card_at(*place) is card for card in under) for place in re.findall(PLACE, held))
            assert len(under) >= size if held.startswith("at least") else len(under) == size

    @meaning(r"To play it, you must first clear every card that covers it, while (.*) missing from the foundations")
    def must_be_uncovered(self, missing):
        assert missing == "it is" or all(waste[:-1] for waste in self.wastes_up_to_it())

    @meaning(rf"Once the {NTH} card has left the stock, {DILEMMA}")
    def too_late(self, nth, name):
        self.deadline = int(nth)
        self.check_it_has_no_move(name, self.deadline)

    @meaning(rf"(?:However far you turn the stock, and w|W)hatever you play from the reserves, {DILEMMA}")
    @meaning(rf"Whatever you play, {TRAPPED} never has a place to go")
    @meaning(rf"No way of playing both clears those cards and leaves a place for {TRAPPED}")
    @meaning(r"No way of playing frees it sooner")
    def never_has_a_place(self, name=None):
        self.check_it_has_no_move(name)

    @meaning(r"You have to turn that far")
    def turns_that_far(self):
        self.check_only_turns(self.deadline)

    @meaning(
        r"Suppose that it is on top of the waste, with (\d+) cards? left in the stock,"
        r" and (\d+) and (\d+) in the reserves"
    )
    def suppose(self, stock, first, second):
        (waste,) = set(self.wastes_up_to_it())
        one, other = self.start.reserves
        left_in_stock = self.start.stock[len(self.start.stock) - int(stock) :]
        self.not_played = [*left_in_stock, *one[: int(first)], *other[: int(second)], *waste]

    @meaning(rf"Then at least (\d+) of the cards played so far fit on no foundation{NO_ROOM}")
    def cannot_be_uncovered(self, count, ranks, cells):
        self.check_left_out(self.not_played, count, ranks, cells)

    @meaning(rf"To play it then, at least (\d+) cards would have to wait off the foundations{NO_ROOM}")
    def cannot_be_played(self, count, ranks, cells):
        self.check_left_out(self.not_played[:-1], count, ranks, cells)

    def check_left_out(self, outside, count, ranks, cells):
        assert fewest_left_out(outside) >= int(count) > int(cells) == len(self.start.tableau)
        assert not ranks or fewest_left_out([*outside, *re.findall(CARD, ranks)]) == 0

    @meaning(r"Nor can it wait for the end")
    def cannot_wait(self):
        self.never_leaves()

    @meaning(
        r"If it lay on top of the waste with the stock and the reserves empty, at least (\d+) cards outside the waste"
        rf" would fit on no foundation{NO_ROOM}"
    )
    def left_over(self, count, ranks, cells):
        for waste in set(self.wastes_up_to_it()):
            self.check_left_out(waste, count, ranks, cells)

    @meaning(r"You can never play (?:both|all of) (.*)")
    def rival_names(self, names):
        self.rivals = re.findall(CARD, names)

    @meaning(r"They are (.*)")
    def rival_places(self, places):
        names, self.rivals = self.rivals, [self.card_at(*place) for place in re.findall(PLACE, places)]
        assert names == self.rivals
        assert all(any(map(self.is_a_rival, (*each.waste, *each.stock))) for each in self.positions)

    def is_a_rival(self, card):
        return any(card is rival for rival in self.rivals)

    @meaning(r"Whatever you do, one of them comes to lie at the bottom of the waste, and stays there")
    @meaning(r"No way of playing both clears the cards that cover it and leaves a place for it")
    def one_rival_stays(self):
        assert all(each.waste and self.is_a_rival(each.waste[0]) for each in self.positions if not each.stock)
