"""This module says whether a typed position has French initials for its suits, as in "4T" for the four of clubs."""

from collections.abc import Callable

from kingsley.formats.card_spelling import (
    cards_in,
    has_french_aces,
    may_have_french_suits,
    with_french_aces,
    with_french_suits,
)
from kingsley.formats.labels import GAME, RULES
from kingsley.formats.text_piles import LabelledText
from kingsley.game.cards import RANKS
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION
from kingsley.game.position import Position


def with_suits_settled(entries: list[LabelledText], read: Callable[[list[LabelledText]], Position]) -> Position:
    """Return what `read` makes of the entries.

    Among cards without suits, "4T" is a four and a ten that are run together.
    """
    cards = " ".join(line.text for entry in entries if _is_a_pile(entry) for line in entry.texts)
    if has_french_aces(cards):
        entries = _rewritten(entries, with_french_aces)
    if not may_have_french_suits(cards):
        return read(entries)
    piles = list(filter(_is_a_pile, entries))
    in_french = _rewritten(entries, with_french_suits)
    if _has_a_card_only_in_french(piles):
        return read(in_french)
    if _has_a_loose_card_without_suit(in_french):
        return read(entries)

    # Nothing in the spelling tells, so the cards must.
    try:
        as_ranks = read(entries)
    except InputError:
        return read(in_french)
    try:
        read(in_french)
    except InputError:
        return as_ranks
    raise InputError(
        tr(
            "line {number}: a word such as '4T' could be one card with a French suit, or two ranks: write suits as"
            " symbols or words, and put spaces between ranks",
            number=entries[0].line,
        )
    )


def _is_a_pile(entry: LabelledText) -> bool:
    return entry.label.kind not in (GAME, RULES)


def _rewritten(entries: list[LabelledText], rewrite: Callable[[str], str]) -> list[LabelledText]:
    def with_new_texts(entry: LabelledText) -> LabelledText:
        return LabelledText(entry.label, entry.line, [line._replace(text=rewrite(line.text)) for line in entry.texts])

    return [with_new_texts(entry) if _is_a_pile(entry) else entry for entry in entries]


def _has_a_card_only_in_french(piles: list[LabelledText]) -> bool:
    """Look for a card such as "4P", which can only be French, since P is no rank."""
    words = (word.text for entry in piles for word in entry.words)
    return any(with_french_suits(word) != word and not cards_in(word) for word in words)


def _has_a_loose_card_without_suit(entries: list[LabelledText]) -> bool:
    """People often leave out the suits of the foundations, so those say nothing."""
    loose_piles = (entry for entry in entries if entry.label.kind not in (GAME, RULES, FOUNDATION))
    words = (word.text for entry in loose_piles if entry.bare_number is None for word in entry.words)
    return any(card in RANKS for word in words for card in cards_in(word))
