"""How a seed becomes a deal, exactly as in PySolFC."""

from collections.abc import Sequence

from pysol_cards.random import LCRandom31, MTRandom

from kingsley.game.cards import DECK, Card
from kingsley.game.position import Position
from kingsley.game.rules import DEFAULT_GAME, PILES_PER_SEQUENCE, RESERVE_SIZE, Game
from kingsley.game.seeds import FIRST_TWISTER_SEED, parse_seed
from kingsley.game.variant import Variant, find_variant


def deal(seed: int | str, game: str = DEFAULT_GAME, rules: str | None = None) -> Position:
    """The opening position of a seed. With `rules="pysol"` it is PySolFC's game of that number."""
    return seeded_position(find_variant(game, rules), parse_seed(seed))


def seeded_position(variant: Variant, seed: int) -> Position:
    return lay_out(variant, shuffled_ids(variant.game, seed))


def shuffled_ids(game: Game, seed: int) -> list[int]:
    """Card ids in dealing order. An id is 52 * deck + 13 * suit + rank - 1."""
    # The package's own shuffle() picks the wrong generator at exactly 32000.
    generator = LCRandom31(seed) if seed < FIRST_TWISTER_SEED else MTRandom(seed)
    return generator.shuffle(list(range(game.cards)))[::-1]


def base_ids(game: Game) -> list[int]:
    """The ids of the cards that start on the foundations: the first deck's base cards."""
    if not game.starts_with_bases:
        return []
    return [13 * suit + sequence[0] - 1 for sequence in game.sequences for suit in range(PILES_PER_SEQUENCE)]


def lay_out(variant: Variant, ids: Sequence[int]) -> Position:
    game, bases = variant.game, base_ids(variant.game)
    set_aside = frozenset(bases)
    cards: tuple[Card, ...] = tuple([DECK[i % 52] for i in ids if i not in set_aside])
    tableau_start = game.reserves * RESERVE_SIZE
    waste_start = tableau_start + variant.tableau_piles
    stock_start = waste_start + variant.rules.starts_with_waste
    return Position(
        *variant.names,
        foundations=tuple((DECK[i],) for i in bases) or ((),) * len(game.foundations),
        reserves=tuple(cards[first : tableau_start : game.reserves] for first in range(game.reserves)),
        tableau=tuple((card,) for card in cards[tableau_start:waste_start]),
        waste=cards[waste_start:stock_start],
        stock=cards[stock_start:],
    )
