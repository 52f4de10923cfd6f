"""The `kingsley` command within the test's own process."""

import json

from click.testing import CliRunner

from kingsley.cli import main


def run(line, stdin=None):
    return CliRunner().invoke(main, line.split(), input=stdin, catch_exceptions=False)


def records(result, status=0):
    assert result.exit_code == status, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]
