"""This module reads positions from JSON objects."""

from collections.abc import Callable, Iterator, Mapping

from kingsley.formats.card_spelling import parse_card, speller_for
from kingsley.formats.json_records import JsonObject, with_plain_keys
from kingsley.formats.packs import given_pack_position
from kingsley.formats.spelling import Names, names_rules_unasked
from kingsley.game.cards import UNSEEN, Cards
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Pile
from kingsley.game.position import Position
from kingsley.game.unseen import with_stock_counted
from kingsley.game.validation import check_position
from kingsley.game.words import listed, plain, quoted

_GROUPS = {"foundations": FOUNDATION, "reserves": RESERVE, "tableau": TABLEAU}
_DEPTH_OF_CARDS = 3  # A position has groups, a group has piles, and a pile has cards.

PositionCheck = Callable[[Position], None]


def json_position(record: object, names: Names, check: PositionCheck = check_position) -> Position:
    """Return the position that an object is, or has under "position", or the deal of its "pack"."""
    fields, names = _opened(record, names)
    if "position" in fields:
        fields, names = _opened(fields["position"], names)
    if "pack" in fields and "stock" not in fields:  # Beside piles, it is passed over as any other key is.
        return given_pack_position(names.with_defaults(), fields["pack"])
    if missing := [repr(key) for key in (*_GROUPS, "waste", "stock") if key not in fields]:
        raise InputError(tr("the position has no {keys}", keys=listed(missing, "or")))
    piles = {key: fields[key] for key in (*_GROUPS, "waste", "stock")}
    if (spell := speller_for(list(_texts_in(list(piles.values()))))) is not str:
        fields = {key: _respelled(value, spell) for key, value in piles.items()}
    foundations, reserves, tableau = (_group(key, fields[key]) for key in _GROUPS)
    is_one_mark = isinstance(fields["stock"], str) and plain(fields["stock"]) == UNSEEN
    stock = _cards(STOCK, [UNSEEN] if is_one_mark else fields["stock"])
    position = Position(
        *names.with_defaults().names, foundations, reserves, tableau, _cards(WASTE, fields["waste"]), stock
    )
    position = with_stock_counted(position)
    check(position)
    return position


def _opened(record: object, names: Names) -> tuple[JsonObject, Names]:
    if not isinstance(record, Mapping):
        raise InputError(tr("a position must be a JSON object, not {record}", record=quoted(record)))
    fields = with_plain_keys(record.items())
    for key in ("game", "rules"):
        if fields.get(key) is not None:
            names = names.adding(key, fields[key])
    for key, value in fields.items():
        # Other keys are passed over, but a misspelt "rules" would silently bring in the default ones.
        if "rules" not in fields and "position" not in fields and key != "id" and names_rules_unasked(value):
            raise InputError(tr("unknown key {key}: the rules go under 'rules'", key=quoted(key)))
    return fields, names


def _texts_in(value: object, depth: int = _DEPTH_OF_CARDS) -> Iterator[str]:
    if isinstance(value, list | tuple) and depth:
        for item in value:
            if isinstance(item, str):
                yield item
            else:
                yield from _texts_in(item, depth - 1)


def _respelled(value: object, spell: Callable[[str], str], depth: int = _DEPTH_OF_CARDS) -> object:
    if isinstance(value, list | tuple) and depth:
        return [_respelled(item, spell, depth - 1) for item in value]
    return spell(value) if isinstance(value, str) else value


def _group(key: str, piles: object) -> tuple[Cards, ...]:
    if not isinstance(piles, list | tuple):
        raise InputError(tr("the {key} must be a list of piles, not {piles}", key=key, piles=quoted(piles)))
    return tuple(_cards(Pile(_GROUPS[key], number), cards) for number, cards in enumerate(piles, 1))


def _cards(pile: Pile, cards: object) -> Cards:
    if not isinstance(cards, list | tuple):
        raise InputError(tr("{pile} must be a list of cards, not {cards}", pile=pile.title, cards=quoted(cards)))
    try:
        return tuple(parse_card(card if isinstance(card, str) else quoted(card)) for card in cards)
    except InputError as error:
        raise InputError(tr("in {pile}, {error}", pile=pile.title, error=error)) from None
