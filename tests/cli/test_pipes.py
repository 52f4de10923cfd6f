"""The commands among other programs: open pipes, ids, signals, and output in other encodings."""

import json
import re
import signal
import subprocess
import sys
import threading

import pytest

import kingsley
from commands import records, run
from processes import start
from sample_games import ending

GOOD = json.dumps(ending("KQJ").to_json())


def with_id(spelling):
    return f'{{"id": {spelling}, {GOOD[1:]}'


@pytest.fixture
def service():
    """It has answered once, and its input is still open."""
    with start("solve --file - --jobs 2 --json", stdin=subprocess.PIPE) as process:
        (watchdog := threading.Timer(120, process.kill)).start()
        print(GOOD, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["verdict"] == "winnable"
        yield process
        watchdog.cancel()


def test_two_jobs_answer_while_the_pipe_is_open(service):
    for number in range(3):
        print(with_id(number), file=service.stdin, flush=True)
        assert json.loads(service.stdout.readline())["id"] == number
    assert service.communicate() == ("", "") and service.returncode == 0


def test_ctrl_c_ends_them_while_they_wait_for_input(service):
    service.send_signal(signal.SIGINT)
    assert (service.wait(), service.stderr.read()) == (130, "Interrupted.\n")


def test_so_does_a_reader_that_has_gone(service):
    service.stdout.close()
    print(GOOD, file=service.stdin, flush=True)
    assert (service.wait(), service.stderr.read()) == (141, "")


@pytest.mark.parametrize("command", ["solve", "hint", "grade", "review", "solve --keep-going --rules pysol+cells=1"])
@pytest.mark.parametrize("spelling", ["1.10", "1e400", "-0", "1E2", "0.1234567890123456789", '{"a": [1.0e0]}'])
def test_an_id_comes_back_as_it_was_spelled(command, spelling):
    text = with_id(spelling)[:-1] + ', "moves": ["r1-f1"]}'
    assert re.search(f'"id": {re.escape(spelling)}[,}}]', run(f"{command} --file - --json", text).stdout)


@pytest.mark.parametrize("first", ["\0", "\0\0\0", "a\0", "\0a", "a\0b\0", "{\0}", "hello\0"], ids=repr)
@pytest.mark.parametrize("record", [GOOD, kingsley.format_position(ending("KQJ"))], ids=["JSON", "text"])
def test_a_first_line_with_a_nul_costs_no_other_record(first, record):
    found = records(run("solve --file - --json --keep-going", "\n".join([first, record, record])), status=2)
    assert [each.get("verdict", each.get("line")) for each in found] == [1, "winnable", "winnable"]


@pytest.mark.parametrize("module", ["click", "kingsley.game.language", "numpy", "numba"])
def test_ctrl_c_during_an_import_prints_no_traceback(module):
    code = f"""
import runpy, signal, sys
sys.addaudithook(lambda event, about: event == "import" and about[0] == {module!r} and signal.raise_signal(2))
sys.argv = ["kingsley", "solve", "1"]
runpy.run_module("kingsley", run_name="__main__")
"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (130, "Interrupted.\n")


@pytest.mark.parametrize(("encoding", "clubs"), [("cp1252", "trèfle"), ("cp1251", "trefle"), ("cp850", "trèfle")])
def test_what_is_printed_in_a_narrow_encoding_reads_back(monkeypatch, encoding, clubs):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    command = [sys.executable, "-m", "kingsley", "solve", "5", "--language", "fr"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout.decode(encoding)
    assert "\\" not in printed and f"A de {clubs}" in printed
    assert kingsley.read_position(printed.partition("\n\n")[0]).stock == kingsley.deal(5).stock
