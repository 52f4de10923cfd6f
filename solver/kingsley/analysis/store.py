"""This module has results in a database: what a batch may reuse, what it adds, and what a report reads."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict

from kingsley._version import __version__
from kingsley.analysis.database import Database
from kingsley.analysis.rates import VERDICTS, Series
from kingsley.game.errors import InputError
from kingsley.game.position import MAX_SEED
from kingsley.game.rules import GAMES, RULES
from kingsley.solving.budget import Budget
from kingsley.solving.playing.players import PLAYERS
from kingsley.solving.results import DealResult

_PAGE = 10_000  # Rows read in one transaction.

_SERIES = "(SELECT id FROM series WHERE game = :game AND rules = :rules AND player = :player)"
_IN_RANGE = f"series = {_SERIES} AND seed BETWEEN :first AND :last"

# Version 1.0.0 took some incomplete searches for proofs.
_UNCONFIRMED = """(results.verdict = 'unwinnable'
    AND results.sitting IN (SELECT id FROM sittings WHERE version = '1.0.0'))"""

# A stored result stands if it is decided for sure, or if this version has spent at least the present budget on it.
# With no time limit, the SAT model leaves a deal undecided only when its process dies, so that is tried again.
_STANDS = f"""(results.verdict != 'undecided' AND NOT {_UNCONFIRMED} OR results.sitting IN (
    SELECT id FROM sittings WHERE version = :version AND method = :method
    AND max_nodes >= :max_nodes AND memory >= :memory
    AND (time_limit IS NULL AND NOT :uses_sat OR time_limit >= :time_limit)))"""

_ADD_SERIES = "INSERT OR IGNORE INTO series VALUES (NULL, :game, :rules, :player)"
_ADD_SITTING = f"""INSERT INTO sittings
    VALUES (NULL, {_SERIES}, :first_seed, :version, :method, :max_nodes, :time_limit, :memory, 0)"""

# One statement for all rows: executemany would queue for the GIL after each.
_ADD_RESULTS = f"""INSERT INTO results
    SELECT {_SERIES}, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'), :sitting
    FROM json_each(:rows) WHERE true
    ON CONFLICT (series, seed) DO UPDATE
    SET verdict = excluded.verdict, nodes = excluded.nodes, sitting = excluded.sitting WHERE NOT {_STANDS}"""

_ADD_PLAY = "INSERT INTO plays SELECT :sitting, :play_version WHERE :play_version IS NOT NULL"

# The solver has no play version, since its verdicts are facts about the deal. Every player of 1.0.0 had version 1.
_OTHER_PLAY = f"""SELECT version FROM sittings LEFT JOIN plays ON plays.sitting = sittings.id
    WHERE series = {_SERIES} AND coalesce(play_version, version = '1.0.0') != :play_version"""


class SeriesStore:
    """It is one command's access to one series, which the file records as a sitting.

    It leaves no trace until it saves.
    """

    def __init__(self, database: Database, series: Series, budget: Budget, first_seed: int) -> None:
        self._database = database
        self._id: int | None = None
        self._values = series._asdict() | asdict(budget) | {"version": __version__, "first_seed": _key(first_seed)}
        self._values["max_nodes"] = budget.node_cap
        self._values["play_version"] = PLAYERS[series.player].play_version
        self._values["uses_sat"] = budget.uses_sat(series.variant)
        self._refuse(database.read(_OTHER_PLAY, self._values))

    def reusable(self, seeds: range) -> list[DealResult]:
        """Return the stored results among these seeds that need not be played again."""
        return _select(self._database, self._values, seeds, _STANDS)

    def save(self, results: list[DealResult], seconds: float) -> None:
        rows = json.dumps([(_key(seed), verdict, nodes) for seed, verdict, nodes in results])

        def add(connection: sqlite3.Connection) -> int | None:
            sitting = self._id or self._begin(connection)
            connection.execute(_ADD_RESULTS, self._values | {"sitting": sitting, "rows": rows})
            connection.execute("UPDATE sittings SET seconds = ? WHERE id = ?", (seconds, sitting))
            return sitting

        self._id = self._database.write(add)

    def _begin(self, connection: sqlite3.Connection) -> int | None:
        self._refuse(connection.execute(_OTHER_PLAY, self._values).fetchall())  # One may have begun meanwhile.
        connection.execute(_ADD_SERIES, self._values)
        sitting = connection.execute(_ADD_SITTING, self._values).lastrowid
        connection.execute(_ADD_PLAY, self._values | {"sitting": sitting})
        return sitting

    def _refuse(self, other_versions: list[tuple]) -> None:
        if other_versions:
            raise InputError(
                f"{self._database.path} holds results of {self._values['player']} from Kingsley {other_versions[0][0]},"
                f" where it plays differently than in {__version__}: use that version or another database"
            )


def sittings(database: Database) -> list[tuple[Series, int, float]]:
    """Return the series, first seed and seconds of every sitting, by game, rules, player and seed."""
    query = "SELECT game, rules, player, first_seed, seconds FROM sittings JOIN series ON series.id = sittings.series"
    found = [(Series(*names), seed, seconds) for *names, seed, seconds in database.read(query, {})]
    for series, seed, seconds in found:
        if not (_is_known(series) and _is_key(seed) and isinstance(seconds, float)):
            raise InputError(f"{database.path} holds a run that this version cannot read: {(*series, seed)}")
    found.sort(key=lambda sitting: (_place(sitting[0]), sitting[1]))
    return [(series, int(seed), seconds) for series, seed, seconds in found]


def unbroken_results(database: Database, series: Series, first_seed: int) -> Iterator[DealResult]:
    """Yield the results from `first_seed` up to the first gap. Those beyond a gap are there because they were quick."""
    for start in range(first_seed, MAX_SEED + 1, _PAGE):
        page = range(start, min(start + _PAGE, MAX_SEED + 1))
        stored = iter(_select(database, series._asdict(), page))
        for seed in page:
            result = next(stored, None)
            if result is None or result.seed != seed:
                return
            yield result


def unconfirmed_losses(database: Database, series: Series, seeds: range) -> int:
    """Count the losses among these seeds that still rest on the word of version 1.0.0."""
    query = f"SELECT count(*) FROM results WHERE {_IN_RANGE} AND {_UNCONFIRMED}"
    return database.read(query, series._asdict() | _ends(seeds))[0][0]


def _select(database: Database, values: dict[str, object], seeds: range, condition: str = "true") -> list[DealResult]:
    query = f"SELECT seed, verdict, nodes FROM results WHERE {_IN_RANGE} AND {condition} ORDER BY seed"
    rows = database.read(query, values | _ends(seeds))
    for seed, verdict, nodes in rows:
        if not (_is_key(seed) and verdict in VERDICTS and isinstance(nodes, int)):
            raise InputError(f"{database.path} holds a damaged result: {seed!r}, {verdict!r}, {nodes!r}")
    return [DealResult(int(seed), verdict, nodes) for seed, verdict, nodes in rows]


def _is_known(series: Series) -> bool:
    try:
        return series.variant.rules_name == series.rules and series.player in PLAYERS
    except InputError:
        return False


def _place(series: Series) -> tuple[int, int, str, int]:
    rule_set = list(RULES).index(series.variant.rules.name)
    return list(GAMES).index(series.game), rule_set, series.rules, list(PLAYERS).index(series.player)


def _ends(seeds: range) -> dict[str, object]:
    return {"first": _key(seeds[0]), "last": _key(seeds[-1])}


def _is_key(value: object) -> bool:
    return isinstance(value, str) and value.isdecimal() and value == _key(int(value[:20]))


def _key(seed: int) -> str:
    return f"{seed:020}"
