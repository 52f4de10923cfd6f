"""`kingsley verify`"""

import json
from collections import Counter
from collections.abc import Iterator

import click

from kingsley.cli.options import json_option, time_limit_option
from kingsley.cli.progress import Progress
from kingsley.formats.files import opened
from kingsley.formats.played_games import Judgement, verify_records
from kingsley.game.position import Position
from kingsley.solving.budget import checked_time_limit

FAILED = 1
_OUTCOMES = {True: "valid", False: "FAILED", None: "skipped"}


@click.command("verify")
@click.argument("file")
@click.option("--losses", is_flag=True, help="Also prove each unwinnable record again, by other means.")
@time_limit_option
@json_option
@click.pass_context
def command(ctx: click.Context, file: str, losses: bool, time_limit: float | None, as_json: bool) -> None:
    """Check solutions by playing them on real piles.

    FILE holds what `solve --json` prints; - is standard input. Every record that has moves or claims a win is checked.
    The exit status is 1 if any fails.
    """
    if checked_time_limit(time_limit) and not losses:
        raise click.UsageError("--time-limit is for --losses")

    def check_with_progress(position: Position) -> Judgement:
        from kingsley.solving.proving.verify_loss import verify_loss  # Late, so that wins do not wait for Numba.

        with Progress() as progress:
            return verify_loss(position, time_limit, progress)

    def checks() -> Iterator[tuple[int, Judgement]]:  # So that a failure to print is not blamed on the file.
        with opened(file) as stream:
            yield from verify_records(stream, check_with_progress if losses else None)

    tally: Counter[bool | None] = Counter()
    for line, check in checks():
        tally[check.valid] += 1
        text = f"line {line}: {_OUTCOMES[check.valid]}: {check.reason}"
        click.echo(json.dumps({"line": line} | check._asdict()) if as_json else text)
    if not as_json:
        click.echo(", ".join(f"{tally[valid]} {word.lower()}" for valid, word in _OUTCOMES.items()) + ".")
    if tally[False]:
        ctx.exit(FAILED)
