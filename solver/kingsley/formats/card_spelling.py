"""This module reads cards as people type them."""

import re
import sys
from collections.abc import Callable, Iterable

from kingsley.game.cards import RANK_OF, RANKS, SUITS, UNSEEN, Card
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.words import plain, quoted

_SPELLINGS_OF_RANK = {  # The French ranks and the German court cards are among them.
    "A": "1 ACE",
    "2": "TWO DEUCE DEUX",
    "3": "THREE TROIS",
    "4": "FOUR QUATRE",
    "5": "FIVE CINQ",
    "6": "SIX",
    "7": "SEVEN SEPT",
    "8": "EIGHT HUIT",
    "9": "NINE NEUF",
    "T": "10 0 X TEN DIX",
    "J": "11 V B JACK KNAVE VALET BUBE",
    "Q": "12 D QUEEN DAME REINE",
    "K": "13 R KING ROI KÖNIG",
}
_RANK_SPELT = {spelling: rank for rank, others in _SPELLINGS_OF_RANK.items() for spelling in (rank, *others.split())}
_SUIT_OF_SYMBOL = dict(zip("♣♧♠♤♥♡❤♦♢", "CCSSHHHDD", strict=True))
_UNSEEN_MARKS = "?*"

# Unicode has a row of sixteen for each suit. It begins with the back of a card, and has a knight after the jack.
_CARD_OF_GLYPH = {0x1F0A0: f" {UNSEEN} "} | {
    0x1F0A1 + 16 * row + column + (rank in "QK"): f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate(RANKS)
}

_RANK = "|".join(sorted(_RANK_SPELT, key=len, reverse=True))
_SUIT, _SYMBOL = f"[{SUITS}]", f"[{''.join(_SUIT_OF_SYMBOL)}]"
_RANK_FIRST = re.compile(f"(?P<rank>{_RANK})(?P<suit>{_SUIT})")
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT})(?P<rank>{_RANK})")
# In a run, 12 could be one card or two, so the only number with a 1 is 10.
_RANK_IN_RUN = re.compile(f"(?P<rank>10|[02-9ATXJVBQDKR{_UNSEEN_MARKS}])(?P<suit>)")
_SYMBOL_AFTER = re.compile(f" ?({_SYMBOL})")
_SYMBOL_BEFORE = re.compile(f"({_SYMBOL}) ?({_RANK})", re.IGNORECASE)
_BEGINS_WITH_SYMBOL = re.compile(rf"\W*?{_SYMBOL}")
_SUIT_WORD = r"(?:of |de )?(?:(club|tr[eèé]fle)|(spade|pique)|(heart|coeur|cœur)|(diamond|carreaux?))s?\b"
_SUIT_NAME = re.compile(f" ?{_SUIT_WORD}", re.IGNORECASE)  # A group for each of SUITS.
_FRENCH_ACE = re.compile(rf"\bas(?= ?(?:{_SUIT_WORD}|{_SYMBOL}))", re.IGNORECASE)
_BARE_FRENCH_ACE = re.compile(r"\bas\b", re.IGNORECASE)

_SYMBOL_OF_INITIAL = dict(zip("TPCK", "♣♠♥♦", strict=True))
_SHORT_RANK = "1[0-3]|[0-9ATXJVQDKR]"
_FRENCH_CARD = re.compile(f"({_SHORT_RANK})([TPCK])", re.IGNORECASE)
_FRENCH_CARDS = re.compile(rf"\b(?:(?:{_SHORT_RANK})[TPCK])++\b", re.IGNORECASE)  # One, or several run together.
_ENGLISH_CARD = re.compile(rf"\b(?!as\b)(?:{_SHORT_RANK})[SHD]\b", re.IGNORECASE)  # "As" is also the French for ace.


def may_have_french_suits(text: str) -> bool:
    """Tell whether some card has the suit T, P or K, and none has a suit letter that only English has."""
    suits = {suit.upper() for word in _FRENCH_CARDS.findall(text) for _, suit in _FRENCH_CARD.findall(word)}
    return bool(suits - {"C"}) and not _ENGLISH_CARD.search(text)


def has_french_aces(text: str) -> bool:
    """Tell whether "As" is the French for an ace of any suit. Beside English suit letters, it is the ace of spades."""
    return bool(_BARE_FRENCH_ACE.search(text)) and not _ENGLISH_CARD.search(text)


def with_french_aces(text: str) -> str:
    return _BARE_FRENCH_ACE.sub("A", text)


def with_french_suits(text: str) -> str:
    """Put a symbol in place of each French initial: T for trèfle, P for pique, C for cœur and K for carreau."""

    def with_symbols(word: re.Match[str]) -> str:
        return " ".join(rank + _SYMBOL_OF_INITIAL[suit.upper()] for rank, suit in _FRENCH_CARD.findall(word[0]))

    return _FRENCH_CARDS.sub(with_symbols, text)


def speller_for(cards: list[str]) -> Callable[[str], str]:
    """Return what takes the French out of each of these strings. Each is one card, so "4T" cannot be two ranks."""
    if RANK_OF.keys() | {UNSEEN} >= set(cards):
        return str
    text = " ".join(cards)
    spell_aces = with_french_aces if has_french_aces(text) else str
    spell_suits = with_french_suits if may_have_french_suits(text) else str
    return lambda card: spell_suits(spell_aces(card))


def with_suit_letters(text: str) -> str:
    """Spell every card of a line in letters. A symbol or a name of a suit ends its card, however it is spaced."""
    text = _FRENCH_ACE.sub("A", text.translate(_CARD_OF_GLYPH))
    text = _SUIT_NAME.sub(lambda name: SUITS[list(map(bool, name.groups())).index(True)] + " ", text)
    if _BEGINS_WITH_SYMBOL.match(text):
        return _SYMBOL_BEFORE.sub(lambda card: f" {card[2]}{_SUIT_OF_SYMBOL[card[1]]} ", text)
    return _SYMBOL_AFTER.sub(lambda symbol: _SUIT_OF_SYMBOL[symbol[1]] + " ", text)


def parse_card(text: str) -> Card:
    cards = [text] if text in RANK_OF else cards_in(with_suit_letters(plain(text)).strip())
    if len(cards) != 1:
        raise not_a_card(text)
    return sys.intern(str(cards[0]))  # A file of deals then takes a third of the memory.


def cards_in(word: str) -> list[Card]:
    """Return the card that a word is, or the cards that are run together in it, or none."""
    if word in RANK_OF:
        return [word]
    word = word.upper()
    if word in ("??", "**", "XX"):
        return [UNSEEN]
    if word in _RANK_SPELT:
        return [_RANK_SPELT[word]]
    for form in (_RANK_FIRST, _SUIT_FIRST, _RANK_IN_RUN):
        if not form.sub("", word):
            return [_RANK_SPELT.get(card["rank"], UNSEEN) + card["suit"] for card in form.finditer(word)]
    return []


def spells_ten_without_x(words: Iterable[str]) -> bool:
    return any(card[0] == "T" for word in words if "X" not in word.upper() for card in cards_in(word))


def not_a_card(text: str) -> InputError:
    return InputError(
        tr(
            "{text} is not a card: write a rank (A, 2 to 10, J, Q, K), then a suit (C, S, H, D) if you like",
            text=quoted(text),
        )
    )
