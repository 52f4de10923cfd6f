"""What the tests of the releases share."""

import inspect
import json
import re
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import kingsley
from commands import records, run
from processes import start

# Can be won, but not after turning the stock.
LATE = "Foundations: K 3 K K 9 9 A A\nR1: -\nR2: -\nTableau: A A 6 7\nWaste: QJT987654223344556788\nStock: K"
BUDGET = "method='auto', max_nodes=4000000, time_limit=None, memory=512"
DECIDING = "method=None, max_nodes=None, time_limit=None, memory=512"  # The changelog has the step for this upgrade.
GAME_FLAGS = "--game acey-and-kingsley --rules written"
BUDGET_FLAGS = "--method auto --max-nodes 20000 --time-limit 60 --memory 16"
VARIANT = {"game": "acey-and-kingsley", "rules": "written"}
MOVE = re.compile(r"(s|w|[rtf]\d)-(w|[tf]\d)")


def check(value, shape):
    """A dict may gain keys. A list has one shape for all items, a tuple has one for each, and a set is a choice."""
    if isinstance(shape, dict):
        for key in shape:
            check(value[key], shape[key])
    elif isinstance(shape, list | tuple):
        assert isinstance(value, list | tuple) and value
        for pair in zip(value, shape * len(value) if isinstance(shape, list) else shape, strict=True):
            check(*pair)
    elif shape is MOVE:
        assert type(value) is str and MOVE.fullmatch(value)  # A subclass would show in pickles and in `repr`.
    else:
        assert any(each in (type(value), value) for each in (shape if isinstance(shape, set) else [shape]))


def record(line, stdin=None):
    [only] = records(run(f"{line} --json", stdin))
    return only


def check_parameters(name, by_position, by_name):
    parameters = inspect.signature(getattr(kingsley, name)).parameters.values()
    spelled = {each: each.name + ("" if each.default is each.empty else f"={each.default!r}") for each in parameters}
    positional, named = (text.split(", ") if text else [] for text in (by_position, by_name))
    in_places = [text for each, text in spelled.items() if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert name in kingsley.__all__ and in_places[: len(positional)] == positional
    assert set(named) <= set(spelled.values())
    assert all("=" in text for text in set(spelled.values()) - {*positional, *named})


def restore_database(dump, db):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(Path(dump).read_text())


@contextmanager
def serving(arguments):
    """Gives a way to send requests, which are POSTs if they have a body, and the name of the game that opens."""

    def send(path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(address + path, data, {"Content-Type": "application/json"})
        with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply) if path else reply.headers.get_content_type()

    server = start(f"play {arguments} --no-browser --json --port 0 --games games")
    try:
        address, name = json.loads(server.stdout.readline())["address"].split("#")
        yield send, name
    finally:
        server.send_signal(signal.SIGINT)
        server.communicate(timeout=30)


def answer(call, path, body):
    news = call(path, body)
    while "answer" not in news:
        check(news, {"task": str, "progress": str})
        news = call(f"api/tasks/{news['task']}")
    return news["answer"]
