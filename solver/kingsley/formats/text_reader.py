"""This module turns the labelled lines of a typed position into the position."""

from contextlib import suppress
from functools import partial
from itertools import chain

from kingsley.formats.card_spelling import spells_ten_without_x
from kingsley.formats.labels import GAME, PACK, RULES, piles_meant
from kingsley.formats.lines import Line, on_line
from kingsley.formats.packs import position_from_pack
from kingsley.formats.spelling import TITLE_RULES, Names, mentioned
from kingsley.formats.text_format import DIVIDER, group_label
from kingsley.formats.text_piles import LabelledText, TypedPile, pack_in, piles_in
from kingsley.formats.text_records import TextRecord
from kingsley.formats.text_sizes import check_waste_is_counted, with_sizes_settled
from kingsley.formats.text_suits import with_suits_settled
from kingsley.game import rules as games
from kingsley.game.cards import RANK_OF, Cards, rank_letter
from kingsley.game.errors import InputError
from kingsley.game.language import tr
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Pile
from kingsley.game.position import Position, position_on
from kingsley.game.rules import PILES_PER_SEQUENCE, RankSequence
from kingsley.game.table import Table
from kingsley.game.validation import (
    FlawLocation,
    PositionError,
    check_each_pile,
    check_pile_count,
    check_position,
    describe_sequence,
    surplus_of,
)
from kingsley.game.variant import Variant
from kingsley.game.words import card_phrase, listed, quoted, with_colon

_Piles = dict[Pile, TypedPile]

_MOST_SLIPS = 2  # This many cards too many may just be mistyped.


def text_position(record: TextRecord, names: Names) -> Position:
    variant = _variant(record.entries, record.titles, names)
    read = _dealt_pack if PACK in record.kinds else _position
    return with_suits_settled(record.entries, partial(read, variant))


def _dealt_pack(variant: Variant, entries: list[LabelledText]) -> Position:
    pack, *others = (entry for entry in entries if entry.label.kind not in (GAME, RULES))
    for other in others:
        with on_line(other.line):
            _require_new(other, pack if other.label.kind == pack.label.kind else None)
            raise InputError(tr("give either a pack or the piles of a table, and not both"))
    cards = pack_in(pack)
    with on_line(pack.line):
        return position_from_pack(variant, cards)


def _position(variant: Variant, entries: list[LabelledText]) -> Position:
    piles = _piles(entries, variant)
    try:
        position = _checked(variant, piles, entries)
        check_waste_is_counted(position, _entry_of(WASTE, entries))
    except PositionError as error:
        if _is_in_another_order(variant, piles, entries):
            order = tr(", then four of ").join(map(describe_sequence, variant.game.sequences))
            number = piles[Pile(FOUNDATION, 1)].line
            raise InputError(
                tr(
                    "line {number}: the foundations seem to be in another order: give four of {order}",
                    number=number,
                    order=order,
                )
            ) from None
        numbers = sorted({_line_of(place, piles) for place in error.places})
        raise InputError(tr("line {number}: {error}", number=listed(numbers, "or"), error=error)) from None
    return position


def _variant(entries: list[LabelledText], titles: list[Line], names: Names) -> Variant:
    number = entries[0].line
    for kind in (GAME, RULES):
        first = None
        for entry in (entry for entry in entries if entry.label.kind == kind):
            with on_line(number := entry.line):
                _require_new(entry, first)
                text = " ".join(each.text for each in entry.texts)
                names = names.adding(kind, text.strip(" \t,;|-\"'"))
                first = entry
    with on_line(number):
        variant = names.with_defaults()
    for kind, choices, default in ((GAME, games.GAMES, variant.game.name), (RULES, TITLE_RULES, variant.rules.name)):
        for title in titles if getattr(names, kind) is None else ():
            if (other := mentioned(title.text, choices)) not in (None, default):
                raise InputError(
                    tr(
                        "line {number}: the title speaks of {other}, but the default is {default}:"
                        " say which is meant in a '{kind}:' line",
                        number=title.number,
                        other=other,
                        default=default,
                        kind=tr("Game") if kind == GAME else tr("Rules"),
                    )
                )
    return variant


def _require_new(entry: LabelledText, earlier: LabelledText | None) -> None:
    if earlier:
        raise InputError(
            tr("{spelling} was already given on line {line}", spelling=quoted(entry.label.spelling), line=earlier.line)
        )


def _piles(entries: list[LabelledText], variant: Variant) -> _Piles:
    game = variant.game
    piles = _Piles()
    givers = dict[Pile, LabelledText]()
    x_is_unseen = spells_ten_without_x(word.text for entry in entries for word in entry.words)
    for kind, group in variant.piles.items():
        count = len(group)
        of_this_kind = _with_numbers_settled([each for each in entries if each.label.kind == kind], count)
        unnumbered = [each for each in of_this_kind if each.label.which is None]
        if count > 1 and len(unnumbered) > 1:
            raise _which_pile(unnumbered, group)
        for entry in of_this_kind:
            with on_line(entry.line):
                try:
                    meant = [group[index] for index in piles_meant(entry.label, game, count)]
                except InputError as error:
                    is_named = kind is not RESERVE or any(each.label.kind == GAME for each in entries)
                    advised = with_colon(error, tr("name another game in a Game line"))
                    raise InputError(str(error) if is_named else advised) from None
                _require_new(entry, next(filter(None, map(givers.get, meant)), None))
            hold_one_card = kind is FOUNDATION or (kind is TABLEAU and game.has_cells)
            found = piles_in(entry, len(meant), hold_one_card, x_is_unseen)
            if len(found) != len(meant):
                is_undivided_reserve = kind is RESERVE and all(word.text != DIVIDER for word in entry.words)
                if entry in unnumbered and (len(of_this_kind) > 1 or is_undivided_reserve):
                    raise _which_pile([entry], group)
                with on_line(entry.line):
                    check_pile_count(variant, kind, count - len(meant) + len(found))
            piles |= zip(meant, found, strict=True)
            givers |= dict.fromkeys(meant, entry)
    missing = [
        f"'{pile.heading if kind is RESERVE or any(each in piles for each in group) else group_label(kind)}:'"
        for kind, group in variant.piles.items()
        for pile in group
        if pile not in piles
    ]
    if missing:
        raise InputError(
            tr(
                "line {number}: the position that starts here has no {labels} line (write '-' for an empty pile)",
                number=entries[0].line,
                labels=listed(dict.fromkeys(missing), "or"),
            )
        )
    return piles


def _which_pile(entries: list[LabelledText], group: tuple[Pile, ...]) -> InputError:
    cause = tr(
        "{spelling} does not say which pile it is: give each line its number, from '{first}:' to '{last}:'",
        spelling=quoted(entries[0].label.spelling),
        first=group[0].heading,
        last=group[-1].heading,
    )
    return InputError(tr("line {number}: {error}", number=listed(entry.line for entry in entries), error=cause))


def _with_numbers_settled(entries: list[LabelledText], count: int) -> list[LabelledText]:
    """With no mark after it, the 7 of "Tableau 7 K" is a card, unless other piles have lines of their own."""
    label = entries[0].label if len(entries) == 1 else None
    if not label or label.mark in (":", "=") or label.kind == "r" or not isinstance(label.which, int):
        return entries
    if (label.kind, label.which, count) == ("t", 1, 1) and entries[0].words:
        return entries
    first, *others = entries[0].texts
    texts = [first._replace(text=f"{label.which}{label.mark}{first.text}"), *others]
    return [LabelledText(label._replace(which=None, mark=""), entries[0].line, texts)]


def _entry_of(pile: Pile, entries: list[LabelledText]) -> LabelledText:
    return next(entry for entry in entries if entry.label.kind == pile.kind)


def _as_typed(variant: Variant, piles: _Piles) -> Position:
    """The position before the marks and counts of its unseen cards are worked out."""
    cards = {pile: tuple(each.card for each in piles[pile].cards) for pile in chain(*variant.piles.values())}
    for pile, sequence in zip(variant.piles[FOUNDATION], variant.game.foundations, strict=True):
        cards[pile] = _foundation(pile, cards[pile], sequence)
    return position_on(Table(variant, cards | {STOCK: cards[STOCK][::-1]}))


def _checked(variant: Variant, piles: _Piles, entries: list[LabelledText]) -> Position:
    typed = _as_typed(variant, piles)
    check_each_pile(typed)  # A flaw in one pile also upsets the counts, and must not be blamed on them.
    position = with_sizes_settled(typed, _entry_of(STOCK, entries), _entry_of(WASTE, entries))
    check_position(position)
    return position


def _foundation(pile: Pile, typed: Cards, sequence: RankSequence) -> Cards:
    """Return the whole pile, if only its top card was typed. The suits of the cards below are then not known."""
    if len(typed) != 1:
        return typed
    if RANK_OF.get(typed[0]) not in sequence:
        cause = tr(
            "{pile} runs from {sequence}, so {card} cannot top it",
            pile=pile.title,
            sequence=describe_sequence(sequence),
            card=card_phrase(typed[0]),
        )
        raise PositionError(cause, (pile, None))
    return (*map(rank_letter, sequence[: sequence.index(RANK_OF[typed[0]])]), *typed)


def _is_in_another_order(variant: Variant, piles: _Piles, entries: list[LabelledText]) -> bool:
    """Tell whether the cards fit with the falling foundations first, or with rising and falling ones in turn.

    Unseen cards can make up for almost any order. With those, the typed order must also be wrong beyond a slip.
    """
    fitting = _in_another_order(variant, piles, entries)
    if fitting is None or not fitting.has_unseen_cards:
        return fitting is not None
    try:
        check_each_pile(typed := _as_typed(variant, piles))
    except PositionError:  # It is a foundation, since every pile is sound in the other order.
        return True
    return surplus_of(typed).total() > _MOST_SLIPS


def _in_another_order(variant: Variant, piles: _Piles, entries: list[LabelledText]) -> Position | None:
    group = variant.piles[FOUNDATION]
    count = len(group)
    kinds = len(variant.game.sequences)
    swapped = [index ^ PILES_PER_SEQUENCE for index in range(count)]
    in_turn = [index % PILES_PER_SEQUENCE * kinds + index // PILES_PER_SEQUENCE for index in range(count)]
    for order in (swapped, in_turn, [in_turn[index] for index in swapped]):
        with suppress(PositionError):
            return _checked(variant, piles | {group[n]: piles[group[index]] for n, index in enumerate(order)}, entries)
    return None


def _line_of(place: FlawLocation, piles: _Piles) -> int:
    pile = piles[place[0]]
    index = place[1]
    return pile.line if index is None or index >= len(pile.cards) else pile.cards[index].line
