"""This module deals a game from a seed, or from a shuffled pack as real cards or another program give it."""

from collections.abc import Iterable, Mapping, Set

from kingsley.formats.card_spelling import parse_card, speller_for
from kingsley.formats.labels import PACK, Label
from kingsley.formats.lines import Line
from kingsley.formats.text_piles import LabelledText, pack_in
from kingsley.formats.text_suits import with_suits_settled
from kingsley.game.cards import DECK, UNSEEN, Cards
from kingsley.game.dealing import base_ids, dealt_from, parse_seed, seeded_position
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.position import Position
from kingsley.game.rules import DEFAULT_GAME, Game
from kingsley.game.validation import miscount
from kingsley.game.variant import Variant, find_variant
from kingsley.game.words import plain, quoted, with_colon


def deal(
    seed: int | str | None = None,
    game: str = DEFAULT_GAME,
    rules: str | None = None,
    *,
    pack: Iterable[str] | None = None,
) -> Position:
    """Return the opening position of a seed, or of a `pack` of cards in dealing order.

    With `rules="pysol"`, a seed's deal is PySolFC's game of that number.
    """
    variant = find_variant(game, rules)
    if (seed is None) == (pack is None):
        raise InputError("give either a seed or a pack")
    if seed is not None:
        return seeded_position(variant, parse_seed(seed))
    return given_pack_position(variant, pack)


def given_pack_position(variant: Variant, pack: object) -> Position:
    """Deal a list of cards, or one string of them."""
    if isinstance(pack, str):
        lines = [Line(number, text) for number, text in enumerate(plain(pack).splitlines(), 1)]
        entry = LabelledText(Label(PACK, None, "", ":"), 1, lines)
        return with_suits_settled([entry], lambda entries: position_from_pack(variant, pack_in(entries[0])))
    if not isinstance(pack, Iterable) or isinstance(pack, bytes | Mapping | Set):
        raise InputError(tr("the pack must be a list of cards, not {cards}", cards=quoted(pack)))
    texts = [card if isinstance(card, str) else quoted(card) for card in pack]
    return position_from_pack(variant, tuple(map(parse_card, map(speller_for(texts), texts))))


def position_from_pack(variant: Variant, pack: Cards) -> Position:
    game = variant.game
    if UNSEEN in pack:
        raise InputError(tr("a pack has every card: with unseen cards, give the piles of the table"))
    bases = tuple(DECK[number] for number in base_ids(game))
    lacks_bases = len(pack) == game.cards - len(bases)
    whole = bases + pack if lacks_bases else pack
    if flaw := miscount(whole, game):
        counts = tr(
            "the pack has {count} cards, and {game} has {due}", count=len(pack), game=game.title, due=game.cards
        )
        raise InputError(with_colon(tr("the pack") if len(whole) == game.cards else counts, flaw))
    return dealt_from(variant, _with_bases_first(game, whole))


def _with_bases_first(game: Game, pack: Cards) -> Cards:
    """Take out the first ace and king of each suit. Where the suits do not tell, take the first of the rank."""
    rest = list(pack)
    wanted = [DECK[number] for number in base_ids(game)]
    by_suit = {base: rest.pop(rest.index(base)) for base in wanted if base in rest}

    def first_of_rank(base: str) -> str:
        return rest.pop(next(index for index, card in enumerate(rest) if card[0] == base[0]))

    bases = [by_suit.get(base) or first_of_rank(base) for base in wanted]
    return (*bases, *rest)
