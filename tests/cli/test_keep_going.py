"""`hint` and `solve` as a service: a bad record gets its own answer, and ends nothing."""

import json
import subprocess

import pytest

import kingsley
from commands import records, run
from processes import start
from sample_games import ending

FIELDS = ending("KQJ").to_json()
GOOD, TEXT = json.dumps(FIELDS), kingsley.format_position(ending("KQJ"))
BAD = {
    "a wrong card": GOOD.replace('"J"', '"Z"', 1),
    "no piles": "{}",
    "not an object": "7",
    "words": "hello",
    "cut in a string": GOOD[:20],
    "cut after a comma": GOOD[: GOOD.index(",") + 1],
    "closed twice": GOOD + "}",
    "nested": "[" * 5000,
    "binary": "\0\1\2\3",
    "too large": json.dumps({"note": "a" * 1_200_000}),
}


def outcomes(result):
    return [record["line"] if "error" in record else record["verdict"] for record in records(result, status=2)]


@pytest.mark.parametrize("command", ["hint", "solve", "solve --jobs 2"])
@pytest.mark.parametrize("bad", BAD.values(), ids=BAD)
def test_each_record_is_answered_in_its_place(command, bad):
    result = run(f"{command} --file - --json --keep-going", "\n".join(["", "", bad, GOOD, bad, "", GOOD, bad]))
    assert outcomes(result) == [3, "winnable", 5, "winnable", 8]


def test_a_program_gets_each_answer_before_it_asks_again():
    with start("hint --file - --json --keep-going", stdin=subprocess.PIPE) as service:
        for number, line in enumerate(["{}", *(each for bad in BAD.values() for each in (bad, GOOD))], 1):
            print(line, file=service.stdin, flush=True)
            answer = json.loads(service.stdout.readline())
            assert answer["move"] == "r1-f1" if line == GOOD else answer["line"] == number and answer["error"]
        assert service.communicate() == ("", "") and service.returncode == 2


def test_a_record_of_many_lines_is_one_fault():
    whole = json.dumps(FIELDS, indent=1)
    lines = whole.count("\n") + 1
    text = "\n".join([whole.replace('"written",', '"written"'), whole, whole.rpartition("\n")[0], whole])
    assert outcomes(run("solve --file - --json --keep-going", text)) == [1, "winnable", 2 * lines + 1, "winnable"]


@pytest.mark.parametrize(("old", "new"), [("K Q J", "K Q"), ("Waste:", "Wast:"), ("Waste:", "# Waste:")])
def test_so_is_a_typed_position(old, new):
    text = "\n".join([TEXT, TEXT.replace(old, new), TEXT])
    assert outcomes(run("hint --file - --json --keep-going", text)) == ["winnable", 9, "winnable"]


def test_a_position_that_the_command_cannot_take_is_a_fault_with_its_id():
    positions = kingsley.deal(1).hidden(), kingsley.deal(1, "racing-aces"), ending("KQJ")
    text = "\n".join(json.dumps({"id": name, "position": each.to_json()}) for name, each in enumerate(positions))
    unseen, uncovered, good = records(run("solve --file - --json --keep-going --method sat", text), status=2)
    assert (unseen["id"], uncovered["id"], good["verdict"]) == (0, 1, "winnable")
    assert "unseen cards" in unseen["error"] and "Racing Aces" in uncovered["error"]


def test_in_words_and_without_a_fault(tmp_path):
    result = run("hint --file - --keep-going", f"{{}}\n{GOOD}")
    assert result.exit_code == 2 and result.stdout.startswith("r1-f1") and "standard input: line 1" in result.stderr
    assert run("hint --file - --keep-going", GOOD).exit_code == 0
    assert run(f"solve --file - --keep-going --html {tmp_path}/a.html", "{}").exit_code == 2
    assert run("hint --file - --json", f"{{}}\n{GOOD}").stdout == ""
