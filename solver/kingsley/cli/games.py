"""This module gathers the games that `solve` and `hint` are asked about, and deals with bad records among them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import click

from kingsley.cli import BAD_INPUT
from kingsley.formats.files import checked_entries, entries_and_faults, file_title
from kingsley.formats.json_output import json_line
from kingsley.formats.lines import Fault
from kingsley.formats.packs import deal
from kingsley.formats.reading import Entry
from kingsley.game.language import tr
from kingsley.game.position import Position
from kingsley.game.rules import DEFAULT_GAME
from kingsley.game.validation import check_all_seen
from kingsley.game.words import quoted, with_colon
from kingsley.solving.budget import Budget

Answer = TypeVar("Answer")

keep_going_option = click.option(
    "--keep-going", is_flag=True, help="Report a bad record of --file, and go on with the next. The status is then 2."
)


def title_from(labels: dict[str, Any]) -> str | None:
    if "seed" in labels:
        return tr("Seed {seed}", seed=labels["seed"])
    return tr("Id {id}", id=quoted(labels["id"])) if labels else None


@dataclass
class Games:
    """Call `finish` after the last answer, since a bad record sets the exit status only then."""

    seeds: tuple[int, ...]
    file: str | None
    game: str | None
    rules: str | None
    from_start: bool
    keep_going: bool
    as_json: bool
    _has_faults: bool = False

    def __post_init__(self) -> None:
        if bool(self.seeds) == (self.file is not None):
            raise click.UsageError(tr("give either seeds or --file"))

    def records(self, budget: Budget, allow_unseen: bool) -> Iterator[Entry | Fault]:
        """It prints nothing, so it can be read ahead of the answers."""
        for record in self._read(budget, allow_unseen):
            if isinstance(record, Entry):
                budget.require_method_for(record.position.variant)
            yield record

    def without_faults(self, records: Iterable[Answer | Fault]) -> Iterator[Answer]:
        """Print each fault when its turn comes, and yield the rest."""
        for record in records:
            if isinstance(record, Fault):
                self._report(record)
            else:
                yield record

    def entries(self, budget: Budget, allow_unseen: bool) -> Iterator[Entry]:
        return self.without_faults(self.records(budget, allow_unseen))

    def finish(self) -> None:
        if self._has_faults:
            click.get_current_context().exit(BAD_INPUT)

    def _read(self, budget: Budget, allow_unseen: bool) -> Iterator[Entry | Fault]:
        def check(position: Position) -> None:
            budget.require_method_for(position.variant)
            if not allow_unseen:
                check_all_seen(position)

        if self.file is None:
            return (
                Entry(deal(seed, self.game or DEFAULT_GAME, self.rules), {"seed": str(seed)}) for seed in self.seeds
            )
        if self.keep_going:
            return entries_and_faults(self.file, self.game, self.rules, check, self.from_start)
        return checked_entries(self.file, self.game, self.rules, allow_unseen=allow_unseen, from_start=self.from_start)

    def _report(self, fault: Fault) -> None:
        self._has_faults = True
        if self.as_json:
            click.echo(json_line((fault.labels or {}) | {"line": fault.line, "error": fault.error}))
        else:
            click.echo(tr("Error: {cause}", cause=with_colon(file_title(str(self.file)), fault.error)), err=True)
