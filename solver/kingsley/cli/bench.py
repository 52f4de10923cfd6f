"""`kingsley bench`"""

import json
from collections.abc import Mapping
from typing import Any

import click

from kingsley.analysis.bench import DEALS, ROUNDS, Timings, bench, compare, rows_of, timings_of
from kingsley.cli.options import json_option
from kingsley.formats.files import opened
from kingsley.formats.reading import read_records
from kingsley.game.errors import InputError
from kingsley.present.terminal import in_columns

_SPEEDS = {
    "deals": "{deals}",
    "decided": "{decided}",
    "nodes": "{nodes:,}",
    "seconds": "{seconds:.2f}",
    "CPU seconds": "{cpu_seconds:.2f}",
    "nodes/s": "{nodes_per_second:,.0f}",
    "deals/s": "{deals_per_second:.1f}",
}
_CHANGES = {
    "nodes": "{nodes}",
    "time": "{time_ratio:.2f}",
    "range": "{time_ratio_range[0]:.2f} to {time_ratio_range[1]:.2f}",
    "change": "{change}",
}


@click.command("bench")
@click.option("--deals", type=click.IntRange(1), help=f"For each method and rule set.  [default: {DEALS}, or as saved]")
@click.option("--rounds", type=click.IntRange(1), default=ROUNDS, show_default=True, help="Times are their median.")
@click.option("--compare", "saved_file", metavar="FILE", help="Compare with a result saved from `bench --json`.")
@json_option
def command(deals: int | None, rounds: int, saved_file: str | None, as_json: bool) -> None:
    """Time the solver on a fixed set of deals, on one core.

    The number of nodes is a fingerprint: it changes only when the search does.
    """
    saved = None if saved_file is None else _read_saved(saved_file, deals)
    result = bench(saved.deals if saved else deals or DEALS, rounds)
    if saved:
        result["comparison"] = compare(timings_of(result), saved)
    if as_json:
        click.echo(json.dumps(result))
        return
    click.echo(_table(rows_of(result), _SPEEDS))
    click.echo(f"Loading or compiling the engine took {result['compile_seconds']:.1f} s more.")
    if saved:
        changes = {
            name: row | {"nodes": "same" if row["same_nodes"] else f"{row['nodes_ratio']:.3f}"}
            for name, row in result["comparison"].items()
        }
        click.echo(f"\nAs multiples of the saved result:\n{_table(changes, _CHANGES)}")


def _read_saved(name: str, deals: int | None) -> Timings:
    with opened(name) as stream:
        saved, *others = (timings_of(record) for _, record in read_records(stream, printed_by="bench"))
        if others:
            raise InputError("expected one result, but found several")
        if deals not in (None, saved.deals):
            raise InputError(f"it was saved with --deals {saved.deals}, not {deals}")
        return saved


def _table(rows: Mapping[str, Mapping[str, Any]], cells: dict[str, str]) -> str:
    columns = {heading: [cell.format_map(row) for row in rows.values()] for heading, cell in cells.items()}
    return in_columns({"method": list(rows)} | columns, text_columns=["method", "change"])
