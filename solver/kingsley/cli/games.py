"""The games that `solve` and `hint` are asked about, and what becomes of a bad record among them."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import click

from kingsley.cli import BAD_INPUT
from kingsley.formats.files import checked_entries, entries_and_faults, file_title
from kingsley.formats.lines import Fault
from kingsley.formats.reading import Entry
from kingsley.game.dealing import deal
from kingsley.game.language import tr
from kingsley.game.position import Position
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.validation import check_all_seen
from kingsley.game.words import quoted, with_colon
from kingsley.solving.budget import Budget

keep_going_option = click.option(
    "--keep-going", is_flag=True, help="Report a bad record of --file, and go on with the next. The status is then 2."
)


def title_from(labels: dict[str, Any]) -> str | None:
    if "seed" in labels:
        return tr("Seed {seed}", seed=labels["seed"])
    return tr("Id {id}", id=quoted(labels["id"])) if labels else None


@dataclass
class Games:
    """A fault is printed in its place among the answers, so tell this of each answer, and of the end."""

    seeds: tuple[int, ...]
    file: str | None
    game: str | None
    rules: str | None
    keep_going: bool
    as_json: bool
    _unanswered: deque[Fault | None] = field(default_factory=deque)  # None stands for a good record.
    _has_faults: bool = False

    def __post_init__(self) -> None:
        if bool(self.seeds) == (self.file is not None):
            raise click.UsageError(tr("give either seeds or --file"))

    def entries(self, budget: Budget, allow_unseen: bool) -> Iterator[Entry]:
        for record in self._records(budget, allow_unseen):
            self._unanswered.append(record if isinstance(record, Fault) else None)
            if isinstance(record, Fault):
                self._print_faults()
            else:
                budget.require_method_for(record.position.variant)
                yield record

    def answered(self) -> None:
        self._unanswered.popleft()
        self._print_faults()

    def finish(self) -> None:
        if self._has_faults:
            click.get_current_context().exit(BAD_INPUT)

    def _records(self, budget: Budget, allow_unseen: bool) -> Iterator[Entry | Fault]:
        def check(position: Position) -> None:
            budget.require_method_for(position.variant)
            if not allow_unseen:
                check_all_seen(position)

        if self.file is None:
            return (
                Entry(deal(seed, self.game or DEFAULT_GAME, self.rules), {"seed": str(seed)}) for seed in self.seeds
            )
        if self.keep_going:
            return entries_and_faults(self.file, self.game, self.rules, check)
        return checked_entries(self.file, self.game, self.rules, allow_unseen=allow_unseen)

    def _print_faults(self) -> None:
        while self._unanswered and (fault := self._unanswered[0]):
            self._unanswered.popleft()
            self._has_faults = True
            if self.as_json:
                click.echo(json.dumps((fault.labels or {}) | {"line": fault.line, "error": fault.error}))
            else:
                click.echo(tr("Error: {cause}", cause=with_colon(file_title(str(self.file)), fault.error)), err=True)
