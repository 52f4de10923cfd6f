"""Cards and names as people type them."""

import re
from collections.abc import Iterable

from kingsley.game.cards import RANK_OF, UNSEEN, Card
from kingsley.game.errors import InputError
from kingsley.game.rules import GAMES, RULES
from kingsley.game.typography import plain
from kingsley.game.words import quoted

_SUIT_OF_SYMBOL = dict(zip("♣♧♠♤♥♡❤♦♢", "CCSSHHHDD", strict=True))
_SUIT_SYMBOL = re.compile(f" ?([{''.join(_SUIT_OF_SYMBOL)}])")


def with_suit_letters(text: str) -> str:
    """A suit symbol belongs to the rank before it and ends its card, however it is spaced."""
    return _SUIT_SYMBOL.sub(lambda symbol: _SUIT_OF_SYMBOL[symbol[1]] + " ", text)


def parse_card(text: str) -> Card:
    if text in RANK_OF:
        return text
    card = with_suit_letters(plain(text)).strip().upper().replace("10", "T")
    if card not in RANK_OF and card != UNSEEN:
        raise InputError(
            f"{quoted(text)} is not a card: write a rank (A, 2 to 10, J, Q, K), then a suit (C, S, H, D) if you like"
        )
    return card


def parse_game_name(text: object) -> str:
    """The name of a game, from a spelling such as "Acey & Kingsley"."""
    return _choose("game", text, GAMES)


def parse_rules_name(text: object) -> str:
    return _choose("rules", text, RULES)


def names_rules(text: object) -> bool:
    return isinstance(text, str) and _gist(text) in map(_gist, RULES)


def _choose(what: str, text: object, names: Iterable[str]) -> str:
    by_gist = {_gist(name): name for name in names}
    if not isinstance(text, str) or _gist(text) not in by_gist:
        raise InputError(f"unknown {what} {quoted(text)}: choose from {', '.join(names)}")
    return by_gist[_gist(text)]


def _gist(name: str) -> str:
    return re.sub(r"and|\bn\b|(?<=pysol)fc|[\W_]", "", plain(name).casefold())
