"""Cards and names as people type them."""

import re
import sys
from collections.abc import Iterable

from kingsley.game.cards import RANK_OF, UNSEEN, Card
from kingsley.game.errors import InputError
from kingsley.game.options import CELLS, RESTRICTIONS, rules_name_from, unknown_rules
from kingsley.game.rules import GAMES, RULES
from kingsley.game.typography import plain
from kingsley.game.words import quoted

_SUIT_OF_SYMBOL = dict(zip("♣♧♠♤♥♡❤♦♢", "CCSSHHHDD", strict=True))
_SUIT_SYMBOL = re.compile(f" ?([{''.join(_SUIT_OF_SYMBOL)}])")
_CELLS = re.compile(r"cells?\s*=\s*(.*)", re.IGNORECASE)


def with_suit_letters(text: str) -> str:
    """A suit symbol belongs to the rank before it and ends its card, however it is spaced."""
    return _SUIT_SYMBOL.sub(lambda symbol: _SUIT_OF_SYMBOL[symbol[1]] + " ", text)


def parse_card(text: str) -> Card:
    if text in RANK_OF:
        return sys.intern(text)  # A file of deals then takes a third of the memory.
    card = with_suit_letters(plain(text)).strip().upper().replace("10", "T")
    if card not in RANK_OF and card != UNSEEN:
        raise InputError(
            f"{quoted(text)} is not a card: write a rank (A, 2 to 10, J, Q, K), then a suit (C, S, H, D) if you like"
        )
    return card


def parse_game_name(text: object) -> str:
    """The name of a game, from a spelling such as "Acey & Kingsley"."""
    if not isinstance(text, str) or not (name := _spelled(text, GAMES)):
        raise InputError(f"unknown game {quoted(text)}: choose from {', '.join(GAMES)}")
    return name


def parse_rules_name(text: object) -> str:
    """A rule set and its options in their usual order, from a spelling such as "PySolFC + no take back"."""
    if not isinstance(text, str):
        raise unknown_rules(text)
    return _spelled(text, RULES) or str(rules_name_from(map(_part_of_rules, plain(text).split("+"))))


def names_rules(text: object) -> bool:
    try:
        return bool(parse_rules_name(text))
    except InputError:
        return False


def _part_of_rules(text: str) -> str:
    if cells := _CELLS.fullmatch(text.strip()):
        return CELLS + cells[1]
    return _spelled(text, [*RULES, *RESTRICTIONS]) or text.strip()


def _spelled(text: str, names: Iterable[str]) -> str | None:
    return {_gist(name): name for name in names}.get(_gist(text))


def _gist(name: str) -> str:
    return re.sub(r"and|\bn\b|(?<=pysol)fc|[\W_]", "", plain(name).casefold())
