"""From the words after a label to piles of cards, and how many unseen ones their marks and counts stand for."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from kingsley.formats.card_spelling import cards_in, not_a_card, with_suit_letters
from kingsley.formats.labels import Label
from kingsley.formats.lines import Line, on_line
from kingsley.formats.text_format import DIVIDER, EMPTY
from kingsley.game.cards import UNSEEN, Card, Cards
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.moves import STOCK
from kingsley.game.position import Position
from kingsley.game.unseen import cards_not_shown, with_stock_counted
from kingsley.game.validation import PositionError
from kingsley.game.words import cards_phrase, face, unaccented, with_colon

_MAX_CHARACTERS = 10_000
_CELL_ENDS = (",", ";", "\t")
_LONG_MARKS = ("???", "***")
_COUNT_SIGN = "\0"  # Before a number of unseen cards. No line of text has it.
_HIDDEN = r"unseen|unknown|hidden|face[ -]?down|inconnue?s?|(?:faces? )?cachee?s?"
_COUNTED = rf"cards?|more|left|remaining|cartes?|autres?|restantes?|{_HIDDEN}"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (
            rf"(?:and |et |\+ ?)?\b(\d{{1,3}})(?:[ ,]{{0,2}}(?:{_COUNTED})\b| ?[x\u00d7] ?\?)+",
            rf" {_COUNT_SIGN}\1 ",
        ),
        (r"\? ?[x\u00d7] ?(\d{1,3})\b", rf" {_COUNT_SIGN}\1 "),
        (rf"\b(?:{_HIDDEN})\b|\.\.\.+", f" {UNSEEN} "),
        (r"\b(?:empty|none|vides?|aucune?|_+)\b", f" {EMPTY} "),
        (r"\[ ?\]|\( ?\)", f"[{EMPTY}]"),
        (r"[])] ?[,;]? ?[\[(]", DIVIDER),
    )
]
_WORD = re.compile(r"[|,;\t]|[^\s,;:|/\"'`\u2018\u2019\u201c-\u201e()\[\]{}]+")


class TypedCard(NamedTuple):
    line: int
    card: Card


class TypedPile(NamedTuple):
    line: int
    cards: list[TypedCard]


@dataclass
class Entry:
    """A label, and what follows it on its line and on the lines that it wraps to."""

    label: Label
    line: int
    texts: list[Line] = field(default_factory=list)

    @cached_property
    def words(self) -> list[Line]:
        if sum(len(each.text.strip(" \t,;")) for each in self.texts) > _MAX_CHARACTERS:
            raise InputError(tr("line {number}: too long for the cards of any pile", number=self.line))
        return [Line(number, word) for number, text, _ in self.texts for word in _words(text)]

    @property
    def bare_number(self) -> int | None:
        """The number that is all that it has. That may be a count, or else cards."""
        words = [word.text for word in self.words if word.text not in (DIVIDER, *_CELL_ENDS)]
        return int(words[0]) if len(words) == 1 and re.fullmatch("[0-9]{1,3}", words[0]) else None

    @property
    def counts(self) -> list[int]:
        """Each number of unseen cards that it gives."""
        return [int(word.text[1:]) for word in self.words if word.text.startswith(_COUNT_SIGN)]


def _words(text: str) -> list[str]:
    text = unaccented(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _WORD.findall(with_suit_letters(text))


def piles_in(entry: Entry, count: int, hold_one_card: bool, x_is_unseen: bool) -> list[TypedPile]:
    """The first way of parting the words that gives `count` piles. If none does, the likeliest."""
    if entry.label.kind == "s" and entry.bare_number and not cards_in(str(entry.bare_number)):
        return [TypedPile(entry.line, [])]
    is_unseen = ("X", "x") if x_is_unseen else ()
    typed = [word._replace(text=UNSEEN) if word.text in is_unseen else word for word in entry.words]
    ways = _ways_to_part(entry, typed, count, hold_one_card)
    if not entry.label.mark and typed and typed[0].text == EMPTY and len(typed) > 1:  # The dash may be the mark.
        ways = ways * (count > 1) + _ways_to_part(entry, typed[1:], count, hold_one_card)
    has_suits = any(len(card) > 1 for word in typed for card in cards_in(word.text))
    words_of_piles = next((way for way in ways if len(way) == count), ways[0])
    return [TypedPile(words[0].number if words else entry.line, _cards(words, has_suits)) for words in words_of_piles]


def _ways_to_part(entry: Entry, typed: list[Line], count: int, hold_one_card: bool) -> list[list[list[Line]]]:
    words = [word for word in typed if word.text not in (DIVIDER, *_CELL_ENDS)]
    if count == 1:
        return [[words]]
    ways = [[[word] for word in words]]
    if not any(len(card) > 1 for word in words for card in cards_in(word.text)):
        ways.append([[word._replace(text=card)] for word in words for card in re.findall("10|.", word.text)])
    if any(word.text == DIVIDER for word in typed):
        return [_split(typed, DIVIDER), *ways * hold_one_card]
    if entry.label.mark in _CELL_ENDS:  # A spreadsheet's row, which is padded with empty cells.
        cells = _split(typed, entry.label.mark)
        ways.append(cells if any(cells[count:]) else cells[:count])
    return ways


def _split(typed: list[Line], divider: str) -> list[list[Line]]:
    piles: list[list[Line]] = [[]]
    for word in typed:
        if word.text == divider:
            piles.append([])
        elif word.text not in _CELL_ENDS:
            piles[-1].append(word)
    return piles


def _cards(words: list[Line], has_suits: bool) -> list[TypedCard]:
    if len(words) == 1 and not words[0].text.strip(EMPTY):
        return []
    typed: list[TypedCard] = []
    for number, word, _ in words:
        cards = [UNSEEN] * int(word[1:]) if word.startswith(_COUNT_SIGN) else cards_in(word)
        # Among cards with suits, "7J" is a slip of the finger, and not two ranks.
        is_slip = has_suits and len(cards) > 1 and any(card != UNSEEN and len(card) == 1 for card in cards)
        if is_slip or not (cards or word.startswith(_COUNT_SIGN)):
            with on_line(number):
                raise not_a_card(word)
        typed += [TypedCard(number, card) for card in cards]
    return typed


def with_sizes_settled(position: Position, stock: Entry, waste: Entry) -> Position:
    """A count must agree with the other piles. It may or may not include the stock cards that are named."""
    due, counts = cards_not_shown(replace(position, stock=())), stock.counts
    if stock.bare_number is not None and not 0 < len(position.stock) == due:
        counts, position = [stock.bare_number], replace(position, stock=())
    known = tuple(card for card in position.stock if card != UNSEEN)
    if not known and (len(counts) == 1 or not position.stock) and _has_one_mark(position.waste, waste):
        buried = due + position.waste.count(UNSEEN) - sum(counts)
        if buried >= 0:
            return replace(position, waste=_with_buried(position.waste, buried), stock=(UNSEEN,) * sum(counts))
    if len(position.stock) == due and (position.stock or not counts):
        return position
    if not counts:
        is_one_mark = len(stock.words) == 1 and stock.words[0].text in _LONG_MARKS
        return with_stock_counted(replace(position, stock=(UNSEEN,)) if is_one_mark else position)
    if counts != [due] or len(known) > due:
        raise _disagreement(position, len(position.stock) or counts[0], due)
    return replace(position, stock=known + (UNSEEN,) * (due - len(known)))


def _has_one_mark(cards: Cards, typed: Entry) -> bool:
    long_marks = sum(word.text in _LONG_MARKS for word in typed.words)
    return not typed.counts and cards.count(UNSEEN) - 2 * long_marks == 1


def _with_buried(waste: Cards, count: int) -> Cards:
    """A mark on top stays, to be refused as a face-up card."""
    first, after = waste.index(UNSEEN), waste.index(UNSEEN) + waste.count(UNSEEN)
    return waste[:first] + (UNSEEN,) * max(count, after == len(waste)) + waste[after:]


def _disagreement(position: Position, given: int, due: int) -> PositionError:
    message = tr("the stock is given as {cards}, but the other piles leave {due}", cards=cards_phrase(given), due=due)
    if given < due and len(position.waste) == 1:
        advice = tr("if the rest are buried in the waste, write 'Waste: ? {top}'", top=face(position.waste[0]))
        message = with_colon(message, advice)
    elif given < due and position.waste.count(UNSEEN) == 1:
        advice = tr("where stock cards are named, give the number of cards that are buried in the waste too")
        message = with_colon(message, advice)
    return PositionError(message, (STOCK, None))
