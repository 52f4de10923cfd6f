"""Piles and moves are values. `str` gives their names, such as "r2" and "r2-f5", which only input and output use."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from kingsley.game.errors import IllegalMove
from kingsley.game.language import tr, tr_count, translatable
from kingsley.game.words import plain, quoted


class PileKind(StrEnum):
    STOCK, WASTE, RESERVE, TABLEAU, FOUNDATION = "s", "w", "r", "t", "f"

    def amount(self, count: int) -> str:
        """Name this many piles of this kind."""
        if self is PileKind.FOUNDATION:
            return tr_count("{count} foundation", "{count} foundations", count)
        if self is PileKind.RESERVE:
            return tr_count("{count} reserve", "{count} reserves", count)
        if self is PileKind.TABLEAU:
            return tr_count("{count} tableau pile", "{count} tableau piles", count)
        return tr("one stock") if self is PileKind.STOCK else tr("one waste")


# For each kind: its name as a heading, in a sentence, and as the place from which a card comes.
_WORDS = {
    "s": (translatable("Stock"), translatable("the stock"), translatable("from the stock")),
    "w": (translatable("Waste"), translatable("the waste"), translatable("from the waste")),
    "r": (translatable("Reserve {n}"), translatable("reserve {n}"), translatable("from reserve {n}")),
    "t": (translatable("Tableau {n}"), translatable("tableau {n}"), translatable("from tableau {n}")),
    "f": (translatable("Foundation {n}"), translatable("foundation {n}"), translatable("from foundation {n}")),
}


class Pile(NamedTuple):
    kind: PileKind
    number: int = 0  # From 1. The stock and the waste have none.

    def __str__(self) -> str:
        return f"{self.kind}{self.number or ''}"

    @property
    def heading(self) -> str:
        return tr(_WORDS[self.kind][0], n=self.number)

    @property
    def title(self) -> str:
        """Return what people call the pile in a sentence."""
        return tr(_WORDS[self.kind][1], n=self.number)

    @property
    def as_origin(self) -> str:
        return tr(_WORDS[self.kind][2], n=self.number)


STOCK, WASTE = Pile(PileKind.STOCK), Pile(PileKind.WASTE)
RESERVE, TABLEAU, FOUNDATION = PileKind.RESERVE, PileKind.TABLEAU, PileKind.FOUNDATION


class Move(NamedTuple):
    source: Pile
    target: Pile

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    @property
    def is_transfer(self) -> bool:
        return self.source.kind is self.target.kind is FOUNDATION

    @property
    def brings_home(self) -> bool:
        return self.target.kind is FOUNDATION and not self.is_transfer

    @property
    def reverse(self) -> "Move":
        return Move(self.target, self.source)


TURN = Move(STOCK, WASTE)


@cache
def numbered(kind: PileKind, count: int) -> tuple[Pile, ...]:
    return tuple(Pile(kind, number + 1) for number in range(count))


def parse_pile(name: str) -> Pile | None:
    return Pile(PileKind(name[0]), int(name[1:] or 0)) if re.fullmatch("[sw]|[rtf][1-9][0-9]?", name) else None


@lru_cache(maxsize=1024)
def parse_move(text: str) -> Move:
    source, _, target = "".join(plain(text).lower().split()).partition("-")
    if not ((giver := parse_pile(source)) and (taker := parse_pile(target))):
        raise IllegalMove(tr("{text} does not name two piles", text=quoted(text)))
    return Move(giver, taker)


_name_of = cache(Move.__str__)  # Spelling a win out afresh would take a tenth of an easy deal's time.


def names_of(moves: Iterable[Move]) -> tuple[str, ...]:
    return tuple(map(_name_of, moves))
