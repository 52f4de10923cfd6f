"""`kingsley bench`"""

import json

import click

from kingsley.analysis.bench import DEALS, bench
from kingsley.cli.options import json_option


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
    click.echo(f"{'method':8}{'deals':>7}{'decided':>9}{'nodes':>12}{'seconds':>9}{'nodes/s':>12}{'deals/s':>9}")
    for name, row in (*result["methods"].items(), ("total", result)):
        click.echo(
            f"{name:8}{row['deals']:7}{row['decided']:9}{row['nodes']:12,}{row['seconds']:9.2f}"
            f"{row['nodes_per_second']:12,.0f}{row['deals_per_second']:9.1f}"
        )
    click.echo(f"Loading or compiling the engine took {result['compile_seconds']:.1f} s more.")
