"""`kingsley verify`"""

import json
from collections import Counter

import click

from kingsley.cli.files import opened
from kingsley.cli.options import json_option
from kingsley.formats.solutions import verify_records

FAILED = 1
_OUTCOMES = {True: "valid", False: "FAILED", None: "skipped"}


@click.command("verify")
@click.argument("file")
@json_option
@click.pass_context
def command(ctx: click.Context, file: str, as_json: bool) -> None:
    """Check solutions by playing them on real piles.

    FILE holds what `solve --json` prints; - is standard input. Every record that has moves or claims a win is checked.
    The exit status is 1 if any fails.
    """
    tally: Counter[bool | None] = Counter()
    with opened(file) as stream:
        for check in verify_records(stream):
            tally[check.valid] += 1
            text = f"line {check.line}: {_OUTCOMES[check.valid]}: {check.reason}"
            click.echo(json.dumps(check._asdict()) if as_json else text)
    if not as_json:
        click.echo(", ".join(f"{tally[valid]} {word.lower()}" for valid, word in _OUTCOMES.items()) + ".")
    if tally[False]:
        ctx.exit(FAILED)
