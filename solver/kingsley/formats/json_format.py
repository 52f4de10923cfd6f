"""Positions as JSON: one object, which may span lines, or JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from kingsley.formats.assembly import Names, with_unseen_stock
from kingsley.formats.card_spelling import parse_card
from kingsley.formats.lines import MAX_CHARACTERS, Line, check_size
from kingsley.formats.spelling import names_rules
from kingsley.game.cards import UNSEEN
from kingsley.game.errors import InputError
from kingsley.game.position import Pile, Position
from kingsley.game.validation import check_position
from kingsley.game.words import listed, pile_title, quoted

MAX_NESTING = 32  # A real record has four levels.

_GROUPS = ("foundations", "reserves", "tableau")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")

JsonObject = Mapping[str, Any]


def json_records(lines: Iterable[Line]) -> Iterator[tuple[int, JsonObject]]:
    """Each object, or each of a list of objects, with the number of its first line, as soon as it is complete."""
    pending: list[Line] = []
    depth = size = 0
    for line in lines:
        if not pending and line.says_nothing:
            continue
        pending.append(line)
        size += len(line.text) + 1
        if size > MAX_CHARACTERS:
            _refuse_cut_line(pending)
            check_size(size, pending[0].number)
        for bracket in _BRACKET.findall(_STRING.sub("", line.text)):
            depth += 1 if bracket in "[{" else -1
            if depth > MAX_NESTING:
                raise InputError(f"line {line.number}: the JSON is nested more than {MAX_NESTING} levels deep")
        if depth <= 0:
            yield from _decode(pending)
            pending, depth, size = [], 0, 0
    if pending:
        _refuse_cut_line(pending)
        yield from _decode(pending)


def _refuse_cut_line(lines: list[Line]) -> None:
    """A line of JSON Lines that never closes would otherwise be blamed on the lines after it."""
    if all(line.text.startswith("{") for line in lines if line.text.strip()):
        raise InputError(f"line {lines[0].number}: not valid JSON: the object is cut short")


def _decode(lines: list[Line]) -> Iterator[tuple[int, JsonObject]]:
    first = lines[0].number
    try:
        value = json.loads("\n".join(line.text for line in lines), object_pairs_hook=_record)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise InputError(f"line {first + error.lineno - 1}: not valid JSON: {cause} at column {error.colno}") from None
    except InputError as error:
        raise InputError(f"line {first}: {error}") from None
    except ValueError:
        raise InputError(f"line {first}: a number has too many digits") from None
    records = _as_records(value)
    for record in records:
        if not isinstance(record, dict):
            raise InputError(f"line {first}: expected a JSON object, not {quoted(record)}")
    _restore_ids(records, lines)
    yield from ((first, record) for record in records)


def _as_records(value: Any) -> list[Any]:
    return value if isinstance(value, list) and value else [value]


def _restore_ids(records: list[Any], lines: list[Line]) -> None:
    """An id goes back to its owner as it came, with its own dashes, spaces and capitals."""
    if any("id" in record for record in records):
        with suppress(ValueError):  # The text is JSON only once it is plain.
            originals = _as_records(json.loads("\n".join(line.original for line in lines)))
            for record, original in zip(records, originals, strict=True):
                record.update(("id", value) for key, value in original.items() if key.strip().lower() == "id")


def _record(pairs: Iterable[tuple[object, Any]]) -> JsonObject:
    """An object with its keys in lower case."""
    record = {}
    for spelling, value in pairs:
        key = str(spelling).strip().lower()
        if key in record:
            raise InputError(f"the key {quoted(key)} is given twice")
        record[key] = value
    return record


def json_position(record: object, names: Names) -> Position:
    """The position that an object is, or has under "position"."""
    fields, names = _opened(record, names)
    if "position" in fields:
        fields, names = _opened(fields["position"], names)
    if missing := [repr(key) for key in (*_GROUPS, "waste", "stock") if key not in fields]:
        raise InputError(f"the position has no {listed(missing, 'or')}")
    foundations, reserves, tableau = (_group(key, fields[key]) for key in _GROUPS)
    stock = _pile("s", [UNSEEN] if fields["stock"] == UNSEEN else fields["stock"])
    position = Position(
        *names.with_defaults().names, foundations, reserves, tableau, _pile("w", fields["waste"]), stock
    )
    position = with_unseen_stock(position)
    check_position(position)
    return position


def _opened(record: object, names: Names) -> tuple[JsonObject, Names]:
    if not isinstance(record, Mapping):
        raise InputError(f"a position must be a JSON object, not {quoted(record)}")
    fields = _record(record.items())
    for key in Names._fields:
        if fields.get(key) is not None:
            names = names.adding(key, fields[key])
    for key, value in fields.items():
        # Other keys are passed over, but a misspelt "rules" would silently bring in the default ones.
        if "rules" not in fields and "position" not in fields and key != "id" and names_rules(value):
            raise InputError(f"unknown key {quoted(key)}: the rules go under 'rules'")
    return fields, names


def _group(key: str, piles: object) -> tuple[Pile, ...]:
    if not isinstance(piles, list | tuple):
        raise InputError(f"the {key} must be a list of piles, not {quoted(piles)}")
    return tuple(_pile(f"{key[0]}{number}", pile) for number, pile in enumerate(piles, 1))


def _pile(name: str, cards: object) -> Pile:
    if not isinstance(cards, list | tuple):
        raise InputError(f"{pile_title(name)} must be a list of cards, not {quoted(cards)}")
    try:
        return tuple(parse_card(card if isinstance(card, str) else quoted(card)) for card in cards)
    except InputError as error:
        raise InputError(f"in {pile_title(name)}, {error}") from None
