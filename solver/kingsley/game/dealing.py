"""This module has seeds, which are PySolFC's game numbers, and how one becomes a deal exactly as it does there."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral

from kingsley.game.cards import DECK, Cards
from kingsley.game.errors import InputError
from kingsley.game.language import tr, translatable
from kingsley.game.position import MAX_SEED, Position
from kingsley.game.rules import PILES_PER_SEQUENCE, RESERVE_SIZE, Game
from kingsley.game.variant import Variant
from kingsley.game.words import plain, quoted

FIRST_TWISTER_SEED = 32000  # Below this, PySolFC shuffles with a weaker generator.

_SEPARATORS = re.compile(r"[\s#_.,-]")
_GAME_NUMBER = re.compile(r"(ms)?0*([1-9][0-9]{0,19})")
# PySolFC would read -5 as 5, and 1.5 or 1..5 as 15, which nobody who typed them meant.
_OTHER_NUMBER = re.compile(r"-.*|[0-9]+\.[0-9]{1,2}|[0-9]+\.\.+[0-9]+", re.DOTALL)
_BAD_SEED = translatable("bad seed{shown}: seeds are whole numbers from 1 to 10^20 - 1")


def seed_warning(text: str) -> str | None:
    if not _looks_like_several(text):
        return None
    return tr("{text} is read as the one seed {seed}, not as several.", text=quoted(text), seed=parse_seed(text))


def _looks_like_several(text: str) -> bool:
    """Tell whether a seed's separators suggest a range or a list, and not the grouping of digits."""
    text = "".join(plain(text).split())
    if ends := re.fullmatch(r"([1-9][0-9]{0,19})-([1-9][0-9]{0,19})", text):
        return int(ends[1]) < int(ends[2])
    return "," in text and not re.fullmatch(r"#?[0-9]{1,3}(,[0-9]{3})+", text)


def parse_seed(seed: int | str) -> int:
    """Read a whole number, or a game number as PySolFC shows it: "#ms617" or "#12345-67890-12345"."""
    if isinstance(seed, Integral) and not isinstance(seed, bool):
        seed = int(seed)
        if 1 <= seed <= MAX_SEED:
            return seed
        shown = f" {seed}" if abs(seed) < MAX_SEED**2 else ""  # Python refuses to print very long integers.
        raise InputError(tr(_BAD_SEED, shown=shown))
    text = plain(str(seed)).strip().lower()
    match = _GAME_NUMBER.fullmatch(_SEPARATORS.sub("", text))
    if not match or isinstance(seed, float) or _OTHER_NUMBER.fullmatch(text):
        shown = f" {quoted(seed)}"
        raise InputError(tr(_BAD_SEED, shown=shown))
    number = int(match[2])
    if match[1] and number >= FIRST_TWISTER_SEED:
        raise InputError(
            tr(
                "bad seed {seed}: from {limit} up, PySolFC's 'ms' numbers name other deals than the bare numbers,"
                " and Kingsley deals only the bare ones",
                seed=quoted(seed),
                limit=FIRST_TWISTER_SEED,
            )
        )
    return number


def seeded_position(variant: Variant, seed: int) -> Position:
    return lay_out(variant, shuffled_ids(variant.game, seed))


def shuffled_ids(game: Game, seed: int) -> list[int]:
    """Return card ids in dealing order. An id is 52 * deck + 13 * suit + rank - 1."""
    ids = list(range(game.cards))
    sizes = range(game.cards, 1, -1)
    draws = _congruential_draws(seed, sizes) if seed < FIRST_TWISTER_SEED else _twister_draws(seed, sizes)
    for size, drawn in zip(sizes, draws, strict=True):  # The Fisher-Yates shuffle, from the end of the pack.
        ids[size - 1], ids[drawn] = ids[drawn], ids[size - 1]
    return ids[::-1]


def _congruential_draws(seed: int, sizes: Iterable[int]) -> Iterator[int]:
    """Yield a number below each size, from the generator of Microsoft's C library."""
    state = seed
    for size in sizes:
        state = (state * 214013 + 2531011) % 2**31
        yield (state >> 16) % size


def _twister_draws(seed: int, sizes: Iterable[int]) -> Iterator[int]:
    """Yield a number below each size. Python promises that `random()` gives the same series in every version."""
    fraction = random.Random(seed).random
    return (int(fraction() * size) for size in sizes)


def base_ids(game: Game) -> list[int]:
    """Return the ids of the cards that start on the foundations: the first deck's base cards."""
    if not game.starts_with_bases:
        return []
    return [13 * suit + sequence[0] - 1 for sequence in game.sequences for suit in range(PILES_PER_SEQUENCE)]


def seeded_pack(game: Game, seed: int) -> Cards:
    """Return a seed's cards in the order in which they are dealt. Those that start on the foundations come first."""
    return _pack_of(game, shuffled_ids(game, seed))


def _pack_of(game: Game, ids: Sequence[int]) -> Cards:
    bases = base_ids(game)
    set_aside = frozenset(bases)
    return tuple([DECK[i % 52] for i in bases] + [DECK[i % 52] for i in ids if i not in set_aside])


def lay_out(variant: Variant, ids: Sequence[int]) -> Position:
    return dealt_from(variant, _pack_of(variant.game, ids))


def dealt_from(variant: Variant, pack: Cards) -> Position:
    """Deal a pack whose first cards are those that start on the foundations."""
    game = variant.game
    base_count = len(game.foundations) if game.starts_with_bases else 0
    bases, cards = pack[:base_count], pack[base_count:]
    tableau_start = game.reserves * RESERVE_SIZE
    waste_start = tableau_start + variant.tableau_piles
    stock_start = waste_start + variant.rules.starts_with_waste
    return Position(
        *variant.names,
        foundations=tuple((card,) for card in bases) or ((),) * len(game.foundations),
        reserves=tuple(cards[first : tableau_start : game.reserves] for first in range(game.reserves)),
        tableau=tuple((card,) for card in cards[tableau_start:waste_start]),
        waste=cards[waste_start:stock_start],
        stock=cards[stock_start:],
    )
