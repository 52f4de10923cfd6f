"""`kingsley bench`"""

import json

import click

from kingsley.analysis.bench import DEALS, bench
from kingsley.cli.options import json_option
from kingsley.present.columns import in_columns

_COLUMNS = (
    ("deals", "deals", "d"),
    ("decided", "decided", "d"),
    ("nodes", "nodes", ",d"),
    ("seconds", "seconds", ".2f"),
    ("nodes/s", "nodes_per_second", ",.0f"),
    ("deals/s", "deals_per_second", ".1f"),
)


@click.command("bench")
@click.option("--deals", type=click.IntRange(1), default=DEALS, show_default=True, help="For each method and rule set.")
@json_option
def command(deals: int, as_json: bool) -> None:
    """Time the solver on a fixed set of deals, on one core.

    The number of nodes is a fingerprint: it changes only when the search does.
    """
    result = bench(deals)
    if as_json:
        click.echo(json.dumps(result))
        return
    rows = result["methods"] | {"total": result}
    columns = {heading: [format(row[key], style) for row in rows.values()] for heading, key, style in _COLUMNS}
    click.echo(in_columns({"method": list(rows)} | columns, text_columns=["method"]))
    click.echo(f"Loading or compiling the engine took {result['compile_seconds']:.1f} s more.")
