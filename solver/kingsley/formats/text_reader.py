"""Positions as people type them: from the entries of one to the position."""

from kingsley.formats.assembly import Names
from kingsley.formats.card_spelling import spells_ten_without_x
from kingsley.formats.labels import GAME, RULES, piles_meant
from kingsley.formats.lines import Line, on_line
from kingsley.formats.spelling import mentioned
from kingsley.formats.text_format import EMPTY
from kingsley.formats.text_piles import Entry, TypedPile, piles_in
from kingsley.formats.text_records import TextRecord
from kingsley.formats.text_sizes import with_sizes_settled
from kingsley.game import rules as games
from kingsley.game.cards import RANK_OF, rank_letter
from kingsley.game.errors import InputError
from kingsley.game.position import Pile, Position
from kingsley.game.rules import PILES_PER_SEQUENCE, RankSequence
from kingsley.game.validation import Place, PositionError, check_pile_count, check_position, describe_sequence
from kingsley.game.variant import Variant
from kingsley.game.words import listed, pile_title, quoted

_TITLES = {"f": "Foundations", "r": "Reserve", "t": "Tableau", "w": "Waste", "s": "Stock"}

_Piles = dict[str, TypedPile]


def text_position(record: TextRecord, names: Names) -> Position:
    entries = record.entries
    variant = _variant(entries, record.titles, names)
    piles = _piles(entries, variant)
    try:
        return _checked(variant, piles, entries)
    except PositionError as error:
        if _fits_in_another_order(variant, piles, entries):
            order = ", then four of ".join(map(describe_sequence, variant.game.sequences))
            raise InputError(
                f"line {piles['f1'].line}: the foundations seem to be in another order: give four of {order}"
            ) from None
        numbers = sorted({_line_of(place, piles) for place in error.places})
        raise InputError(f"line {listed(numbers, 'or')}: {error}") from None


def _variant(entries: list[Entry], titles: list[Line], names: Names) -> Variant:
    number = entries[0].line
    for kind in (GAME, RULES):
        first = None
        for entry in (entry for entry in entries if entry.label.kind == kind):
            with on_line(number := entry.line):
                _require_new(entry, first)
                text = " ".join(each.text for each in entry.texts)
                names, first = names.adding(kind, text.strip(" \t,;|-\"'")), entry
    with on_line(number):
        variant = names.with_defaults()
    for kind, choices, default in ((GAME, games.GAMES, variant.game.name), (RULES, games.RULES, variant.rules.name)):
        for title in titles if getattr(names, kind) is None else ():
            if (other := mentioned(title.text, choices)) not in (None, default):
                raise InputError(
                    f"line {title.number}: the title speaks of {other}, but the default is {default}: "
                    f"say which is meant in a '{kind.title()}:' line"
                )
    return variant


def _require_new(entry: Entry, earlier: Entry | None) -> None:
    if earlier:
        raise InputError(f"{quoted(entry.label.spelling)} was already given on line {earlier.line}")


def _piles(entries: list[Entry], variant: Variant) -> _Piles:
    game, piles, givers = variant.game, _Piles(), dict[str, Entry]()
    counts = {"f": len(game.foundations), "r": game.reserves, "t": variant.tableau_piles, "w": 1, "s": 1}
    names = {kind: [kind + str(n + 1) * (kind in "frt") for n in range(count)] for kind, count in counts.items()}
    x_is_unseen = spells_ten_without_x(word.text for entry in entries for word in entry.words)
    for kind, count in counts.items():
        for entry in _with_numbers_settled([each for each in entries if each.label.kind == kind], count):
            with on_line(entry.line):
                try:
                    meant = [names[kind][index] for index in piles_meant(entry.label, game, count)]
                except InputError as error:
                    is_named = kind != "r" or any(each.label.kind == GAME for each in entries)
                    raise InputError(f"{error}{'' if is_named else ': name another game in a Game line'}") from None
                _require_new(entry, next(filter(None, map(givers.get, meant)), None))
            hold_one_card = kind == "f" or (kind == "t" and not game.builds_on_tableau)
            found = piles_in(entry, len(meant), hold_one_card, x_is_unseen)
            with on_line(entry.line):
                if len(found) != len(meant):
                    check_pile_count(variant, kind, count - len(meant) + len(found))
            piles |= zip(meant, found, strict=True)
            givers |= dict.fromkeys(meant, entry)
    missing = [
        f"'{_TITLES[kind]}{f' {name[1:]}' * (kind == 'r' or any(each in piles for each in own))}:'"
        for kind, own in names.items()
        for name in own
        if name not in piles
    ]
    if missing:
        raise InputError(
            f"line {entries[0].line}: the position that starts here has no "
            f"{listed(dict.fromkeys(missing), 'or')} line (write '{EMPTY}' for an empty pile)"
        )
    return piles


def _with_numbers_settled(entries: list[Entry], count: int) -> list[Entry]:
    """With no mark after it, the 7 of "Tableau 7 K" is a card, unless other piles have lines of their own."""
    label = entries[0].label if len(entries) == 1 else None
    if not label or label.mark in (":", "=") or label.kind == "r" or not isinstance(label.which, int):
        return entries
    if (label.kind, label.which, count) == ("t", 1, 1) and entries[0].words:
        return entries
    first, *others = entries[0].texts
    texts = [first._replace(text=f"{label.which}{label.mark}{first.text}"), *others]
    return [Entry(label._replace(which=None, mark=""), entries[0].line, texts)]


def _checked(variant: Variant, piles: _Piles, entries: list[Entry]) -> Position:
    cards = {name: tuple(each.card for each in pile.cards) for name, pile in piles.items()}

    def group(kind: str, count: int) -> tuple[Pile, ...]:
        return tuple(cards[f"{kind}{number}"] for number in range(1, count + 1))

    game = variant.game
    foundations = tuple(_foundation(f"f{n}", cards[f"f{n}"], each) for n, each in enumerate(game.foundations, 1))
    reserves, tableau = group("r", game.reserves), group("t", variant.tableau_piles)
    stock, waste = (next(entry for entry in entries if entry.label.kind == kind) for kind in "sw")
    position = Position(*variant.names, foundations, reserves, tableau, cards["w"], cards["s"])
    position = with_sizes_settled(position, stock, waste)
    check_position(position)
    return position


def _foundation(name: str, typed: Pile, sequence: RankSequence) -> Pile:
    """The whole pile, if only its top card was typed. The suits of the cards below are then not known."""
    if len(typed) != 1:
        return typed
    if RANK_OF.get(typed[0]) not in sequence:
        cause = f"{pile_title(name)} runs from {describe_sequence(sequence)}, so {typed[0]} cannot top it"
        raise PositionError(cause, (name, None))
    return (*map(rank_letter, sequence[: sequence.index(RANK_OF[typed[0]])]), *typed)


def _fits_in_another_order(variant: Variant, piles: _Piles, entries: list[Entry]) -> bool:
    """Whether the foundations would do with the falling ones first, or with rising and falling ones in turn."""
    count, kinds = len(variant.game.foundations), len(variant.game.sequences)
    swapped = [index ^ PILES_PER_SEQUENCE for index in range(count)]
    in_turn = [index % PILES_PER_SEQUENCE * kinds + index // PILES_PER_SEQUENCE for index in range(count)]
    for order in (swapped, in_turn, [in_turn[index] for index in swapped]):
        try:
            _checked(variant, piles | {f"f{n}": piles[f"f{index + 1}"] for n, index in enumerate(order, 1)}, entries)
        except PositionError:
            continue
        return True
    return False


def _line_of(place: Place, piles: _Piles) -> int:
    name, index = place
    pile = piles.get(name) or piles[f"{name}1"]
    return pile.line if index is None or index >= len(pile.cards) else pile.cards[index].line
