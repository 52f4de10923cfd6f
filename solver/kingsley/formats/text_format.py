"""Positions as text: what `deal` prints and people type."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kingsley.formats.assembly import Names, with_unseen_stock
from kingsley.formats.lines import Line, check_size, on_line
from kingsley.formats.spelling import names_rules, parse_card, with_suit_letters
from kingsley.game.cards import RANK_OF, UNSEEN, Card, rank_letter
from kingsley.game.errors import InputError
from kingsley.game.position import Pile, Position
from kingsley.game.rules import Game, RankSequence
from kingsley.game.validation import Place, PositionError, check_pile_count, check_position, describe_sequence
from kingsley.game.variant import Variant, variant_of
from kingsley.game.words import counted, listed, quoted

EMPTY, DIVIDER = "-", "|"

_LABEL = re.compile(r"(game|rule|foundation|reserve|tableau|waste|stock)s?0?((?<=reserve)[1-9]|)")
_KEY_OF_WORD = {"game": "game", "rule": "rules"}  # The key of any other label is its initial, as in moves.
_LABEL_OF_KEY = {"f": "Foundations", "r": "Reserve ", "t": "Tableau", "w": "Waste", "s": "Stock"}
_TOKEN = re.compile(r'\||[^\s,;|"]+')  # Spreadsheets put quotes around a cell that holds commas.


def format_position(position: Position) -> str:
    """The position as text that `read_position` reads. Of a foundation it keeps only the top card."""
    check_position(position)
    game = variant_of(position).game
    divider = f" {DIVIDER} " if game.builds_on_tableau else " "
    stock = (UNSEEN,) if set(position.stock) == {UNSEEN} else position.stock
    tops = " ".join(_spelled(pile[-1:]) for pile in position.foundations)
    sequences = ", ".join(map(describe_sequence, game.sequences))
    return "\n".join(
        [
            f"Game: {game.title}",
            f"Rules: {position.rules}",
            f"Foundations: {tops}  # top cards; four each of {sequences}",
            *(f"Reserve {n}: {_spelled(pile)}  # top card last" for n, pile in enumerate(position.reserves, 1)),
            f"Tableau: {divider.join(map(_spelled, position.tableau))}"
            + ("  # top cards last" if game.builds_on_tableau else ""),
            f"Waste: {_spelled(position.waste)}  # top card last",
            f"Stock: {_spelled(stock)}  # next card first",
        ]
    )


def _spelled(pile: Pile) -> str:
    return " ".join(pile) or EMPTY


@dataclass
class _Entry:
    """A label's line, and what follows the label there and on the lines that it wraps to."""

    number: int
    words: list[Line] = field(default_factory=list)


_Entries = dict[str, _Entry]


def text_positions(lines: Iterable[Line], names: Names) -> Iterator[Position]:
    """Each position of a text. The label that opened one position opens the next."""
    entries: _Entries = {}
    entry, size = None, 0
    for line in lines:
        size += len(line.text) + 1
        check_size(size, line.number)
        if line.says_nothing:
            continue
        number, text = line.number, line.text.partition("#")[0]
        label, colon, rest = text.partition(":")
        key = _key(label) if colon else None
        if key == next(iter(entries), "") and {"f", "t", "w", "s"} <= entries.keys():
            yield _position(entries, names)
            entries, size = {}, 0
        with on_line(number):
            if key in entries:
                raise InputError(f"{quoted(label.strip())} was already given on line {entries[key].number}")
            if key:
                entry = entries[key] = _Entry(number)
            elif not entry and _is_title(text):
                continue
            elif colon or not entry:
                raise InputError(
                    (f"unknown label {quoted(label.strip())}" if colon else "cards without a label")
                    + ": the labels are Game, Rules, Foundations, Reserve 1, Reserve 2 and so on, Tableau, Waste and "
                    "Stock, each followed by a colon"
                )
        entry.words += [Line(number, word) for word in _words(rest if key else text)]
    if not entries:
        raise InputError("no position found: expected lines such as 'Foundations: ...', as `kingsley deal 1` prints")
    yield _position(entries, names)


def _key(label: str) -> str | None:
    match = _LABEL.fullmatch(re.sub(r"[\W_]", "", label).lower())
    if not match or match[0].rstrip("s") == "reserve":
        return None
    return _KEY_OF_WORD.get(match[1], match[1][0] + match[2])


def _words(text: str) -> list[str]:
    return _TOKEN.findall(with_suit_letters(text))


def _is_title(text: str) -> bool:
    """Whether a line above the first label can be passed over, because it holds neither cards nor rules."""
    value = text.rpartition(":")[2]
    words = _words(value.upper().replace("10", "T"))
    return not (len(words) > 1 and all(word in RANK_OF for word in words)) and not names_rules(value)


def _position(entries: _Entries, names: Names) -> Position:
    variant = _variant(entries, names)
    game = variant.game
    _check_labels(entries, game)
    try:
        tops = [word for word in entries["f"].words if word.text != DIVIDER]
        check_pile_count(variant, "f", len(tops))
        reserves = [entries[f"r{number}"].words for number in range(1, game.reserves + 1)]
        position = with_unseen_stock(
            Position(
                game.name,
                variant.rules_name,
                foundations=tuple(_foundation(n, top, game.foundations[n - 1]) for n, top in enumerate(tops, 1)),
                reserves=tuple(map(_pile, reserves)),
                tableau=tuple(map(_pile, _divided(entries["t"].words))),
                waste=_pile(entries["w"].words),
                stock=_pile(entries["s"].words),
            )
        )
        check_position(position)
    except PositionError as error:
        numbers = sorted({_line_of(place, entries) for place in error.places})
        raise InputError(f"line {listed(numbers, 'or')}: {error}") from None
    return position


def _variant(entries: _Entries, names: Names) -> Variant:
    number = next(iter(entries.values())).number
    for key in Names._fields:
        if key in entries:
            number = entries[key].number
            with on_line(number):
                names = names.adding(key, " ".join(word.text for word in entries[key].words))
    with on_line(number):
        return names.with_defaults()


def _check_labels(entries: _Entries, game: Game) -> None:
    due = ["f", *(f"r{number}" for number in range(1, game.reserves + 1)), "t", "w", "s"]
    for key, entry in entries.items():
        if key not in due and key not in Names._fields:
            advice = "" if "game" in entries else ": name another game in a 'Game:' line"
            raise InputError(f"line {entry.number}: {game.title} has only {counted(game.reserves, 'reserve')}{advice}")
    if missing := [f"'{_LABEL_OF_KEY[key[0]]}{key[1:]}:'" for key in due if key not in entries]:
        raise InputError(
            f"line {next(iter(entries.values())).number}: the position that starts here has no "
            f"{listed(missing, 'or')} line (write '{EMPTY}' for an empty pile)"
        )


def _pile(words: list[Line]) -> Pile:
    return () if [word.text for word in words] == [EMPTY] else tuple(map(_card, words))


def _card(word: Line) -> Card:
    with on_line(word.number):
        return parse_card(word.text)


def _foundation(number: int, top: Line, sequence: RankSequence) -> Pile:
    """The whole pile under a top card. The suits of the cards below are not known."""
    if top.text == EMPTY:
        return ()
    card = _card(top)
    if RANK_OF.get(card) not in sequence:
        cause = f"foundation {number} runs from {describe_sequence(sequence)}, so {card} cannot top it"
        raise InputError(f"line {top.number}: {cause}")
    return (*map(rank_letter, sequence[: sequence.index(RANK_OF[card])]), card)


def _divided(words: list[Line]) -> list[list[Line]]:
    """The tableau's piles. Without a divider, each word is a pile."""
    if all(word.text != DIVIDER for word in words):
        return [[word] for word in words]
    piles: list[list[Line]] = [[]]
    for word in words:
        if word.text == DIVIDER:
            piles.append([])
        else:
            piles[-1].append(word)
    return piles


def _line_of(place: Place, entries: _Entries) -> int:
    name, index = place
    if name not in entries:  # The foundations share one label, and so do the tableau piles.
        return entries[name[0]].number
    entry = entries[name]
    return entry.number if index is None or index >= len(entry.words) else entry.words[index].number
