"""This module groups the lines of a text into labelled entries, for each position in it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kingsley.formats.labels import GAME, PACK, RULES, Label, check_title, labelled, opening_label, unlabelled
from kingsley.formats.lines import MAX_CHARACTERS, Fault, Line, fault_on, too_large
from kingsley.formats.text_piles import LabelledText, check_not_a_sentence
from kingsley.game.errors import InputError
from kingsley.game.language import figure, tr, translatable

MAX_LINES = 1000  # That say something, in one position and its title.

_MAX_ENTRIES = 40  # More than a line for each pile.
_COMMENT = re.compile(r"#(?!\d\d? ?:).*")  # But "Reserve #1:" is a label.
_EMPTY_ROW = re.compile(r"[\s,;]*+|\s*\|[-|: ]*---[-|: ]*")  # Of a spreadsheet, or the rule of a Markdown table.
_NO_POSITION = translatable(
    "no position found: expected the cards on the table, and not a text such as the rules. They go in lines such as"
    " 'Foundations: ...', as `kingsley deal 1` prints"
)


@dataclass
class TextRecord:
    titles: list[Line]  # Those of the whole text.
    entries: list[LabelledText] = field(default_factory=list)
    size: int = 0
    lines: int = 0
    is_spoilt: bool = False

    @property
    def kinds(self) -> set[str]:
        return {entry.label.kind for entry in self.entries}

    def label_of(self, text: str) -> tuple[Label | None, str]:
        label, rest = labelled(text) if self.entries else opening_label(text)
        if label is None and self.entries and self.kinds <= {GAME, RULES} and (heading := opening_label(text))[0]:
            return heading
        return label, rest

    def is_ended_by(self, label: Label, keep_going: bool) -> bool:
        """The label that opened one position opens the next. To keep going, it does so even if piles are missing."""
        piles = self.kinds - {GAME, RULES}
        is_whole = PACK in piles or piles >= set("ftws")
        return (bool(piles) if keep_going else is_whole) and label[:2] == self.entries[0].label[:2]

    def count(self, line: Line, is_empty: bool) -> None:
        """Count a line. Beyond a limit, this is no text of positions, so the reading ends."""
        self.size = self.size + line.size
        self.lines = self.lines + (not is_empty)
        if self.size > MAX_CHARACTERS:
            raise InputError(too_large(line.number).error)
        if self.lines > MAX_LINES:
            too_many = tr("too large: the limit for one position is {limit} lines", limit=figure(MAX_LINES))
            raise InputError(fault_on(line.number, too_many).error if self.entries else tr(_NO_POSITION))

    def add(self, label: Label | None, rest: Line) -> None:
        if label or self.entries:
            check_not_a_sentence(rest.text)
        if label and len(self.entries) < _MAX_ENTRIES:
            self.entries.append(LabelledText(label, rest.number, [rest]))
        elif not self.entries:
            check_title(rest.text)
            self.titles.append(rest)
        elif label or ":" in rest.text:
            raise InputError(tr("more labels than one position has")) if label else unlabelled(rest.text)
        else:
            self.entries[-1].texts.append(rest)

    def can_do_without(self, fault: Fault) -> bool:
        """Tell whether a damaged line comes before the position, and would have been passed over as a title."""
        if self.entries or fault.text is None or opening_label(fault.text)[0]:
            return False
        try:
            check_title(fault.text)
        except InputError:
            return False
        return True

    def spoil(self, fault: Fault) -> Iterator[Fault]:
        """Give the record's first fault at once, since the rest may never end."""
        if not self.is_spoilt:
            self.is_spoilt = True
            yield fault._replace(line=self.entries[0].line if self.entries else fault.line)


def text_records(lines: Iterable[Line | Fault], keep_going: bool) -> Iterator[TextRecord | Fault]:
    record = TextRecord(titles=[])
    for line in lines:
        if isinstance(line, Fault):
            yield from [line] if record.can_do_without(line) else record.spoil(line)
            continue
        is_empty = line.says_nothing or bool(_EMPTY_ROW.fullmatch(line.text))
        record.count(line, is_empty)
        if is_empty:
            continue
        label, rest = record.label_of(_COMMENT.sub("", line.text))
        if label and record.is_ended_by(label, keep_going):
            yield from [] if record.is_spoilt else [record]
            record = TextRecord(record.titles)
        try:
            if label or not record.is_spoilt:
                record.add(label, Line(line.number, rest))
        except InputError as error:
            yield from record.spoil(fault_on(line.number, error))
    if not record.is_spoilt:
        yield record if record.entries else Fault(1, tr(_NO_POSITION))
