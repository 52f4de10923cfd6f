"""kingsley.js as a site's owner uses it."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kingsley
from commands import run
from hosting import SITE, STARTS, path_of, put_before
from sample_games import ending

EXAMPLE = Path(__file__).parents[2] / "examples" / "still-winnable.html"
HARD = {"seed": 6000476, "rules": "wikipedia"}  # It takes over a minute.

# The worker's memory cannot grow beyond this many megabytes.
LITTLE_MEMORY = """
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 65536 > %d * 1e6) throw new RangeError();
  return grow.call(this, pages);
};
"""


def test_a_seed_a_typed_position_and_json_are_the_same_deal(library):
    position = kingsley.deal(617, rules="pysol")
    dealt = library("deal", "#ms617", rules="pysol", language="fr")
    assert dealt == {"seed": "617", "position": position.to_json()}
    subjects = [617, "617", kingsley.format_position(position), dealt, dealt["position"], json.dumps(dealt)]
    answers = [library("solve", each, rules="pysol", shortest=False, maxNodes=None) for each in subjects]
    assert {tuple(answer["moves"]) for answer in answers} == {kingsley.solve(position).moves}


def test_a_played_game_is_taken_after_its_moves(library):
    game = {"position": kingsley.deal(1).to_json(), "moves": ["s-w", "s-w"]}
    assert len(library("solve", game)["position"]["waste"]) == len(kingsley.deal(1).waste) + 2
    assert library("solve", game, fromStart=True)["position"] == game["position"]
    assert library("review", game)["chances"] == library("review", 1, moves=game["moves"])["chances"]


@pytest.mark.parametrize(
    ("name", "subject", "options", "line"),
    [
        ("solve", 0, {}, "solve 0"),
        ("deal", "nought", {}, "deal nought"),
        ("solve", "--help", {}, "solve -- --help"),
        ("solve", 1, {"rules": "--json"}, "solve 1 --rules=--json"),
        ("solve", 1, {"maxNodes": 0}, "solve 1 --max-nodes 0"),
        ("grade", 1, {"method": "guess"}, "grade 1 --method guess"),
        ("hint", "Reserve 1: 7 7", {"language": "fr"}, "hint --file - --language fr"),
        ("solve", {"stock": 5}, {}, "solve --file -"),
        ("review", 1, {"moves": ["t1-r1"]}, "review 1 --moves t1-r1"),
        ("solve", 1, {"blind": True}, "solve 1 --blind"),
    ],
)
def test_bad_input_rejects_with_the_commands_message(library, name, subject, options, line):
    printed = run(line, subject if isinstance(subject, str) else json.dumps(subject))
    message = library(name, subject, **options)["InputError"]
    assert printed.exit_code == 2 and len(message) > 15 and printed.stderr.strip().endswith(message)


def test_what_only_javascript_can_get_wrong(library):
    assert "as a string" in library("deal", 1e19)["InputError"]
    assert library("deal", "10000000000000000001")["seed"] == "10000000000000000001"
    assert "--html" in library("solve", 1, html="page.html")["InputError"]
    assert "NaN" in library("solve", 1, maxNodes=float("nan"))["InputError"]
    two = "\n".join(json.dumps(kingsley.deal(seed).to_json()) for seed in (1, 2))
    assert "one position" in library("solve", two)["InputError"]


def test_a_long_search_keeps_no_other_waiting_and_can_be_aborted(library):
    outcomes = library.page.evaluate(
        """async ({seed, rules}) => {
            const {solve} = await import("./kingsley.js");
            const stop = new AbortController();
            const long = solve(seed, {rules, signal: stop.signal}).catch((error) => error.name);
            const meanwhile = await solve(1);
            stop.abort();
            const never = solve(1, {signal: stop.signal}).catch((error) => error.name);
            return [meanwhile.verdict, await long, await never, (await solve(2n)).verdict];
        }""",
        HARD,
    )
    assert outcomes == ["winnable", "AbortError", "AbortError", "winnable"]


def test_the_sat_model_and_other_games_are_loaded_only_when_needed(fresh_library, host):
    fresh_library("solve", 1)
    parts = {Path(name).stem for name, _ in host.sent if name.endswith(".bin")}
    python = {"interpreter", "loader", "standard-library", "kingsley", "engine"}
    assert parts == {*python, "solver.acey-and-kingsley.written"}


def test_a_part_that_did_not_come_is_asked_for_again(fresh_library, host):
    content = host.files.pop(path := path_of(host, "solver.acey-and-kingsley.written.bin"))
    assert "could not be loaded" in fresh_library("solve", 1)["Error"]
    host.files[path] = content
    assert fresh_library("solve", 1)["verdict"] == "winnable"


def test_a_search_that_runs_out_of_memory_is_undecided(fresh_library, host):
    put_before(host, "solver-worker.js", LITTLE_MEMORY % 90)
    assert fresh_library("solve", 1)["verdict"] == "winnable"
    searched = fresh_library("solve", 1, rules="pysol+no-take-back+no-transfer+no-reserve-parking", method="dfs")
    assert searched["verdict"] == "undecided" and "ran out of memory" in searched["reason"]
    assert "too little memory" in fresh_library("hint", 1, blind=True)["Error"]


@pytest.mark.parametrize("megabytes", [pytest.param(70, marks=pytest.mark.exhaustive), 90])
def test_so_is_a_sat_model_that_does(fresh_library, host, megabytes):
    put_before(host, "solver-worker.js", LITTLE_MEMORY % megabytes)
    modelled = fresh_library("solve", 7, method="sat")
    assert modelled["verdict"] == "undecided" and "ran out of memory" in modelled["reason"]
    assert fresh_library("solve", ending("JQK").to_json(), method="sat")["verdict"] == "winnable"


def test_the_example(page, host):
    host.files["example.html"] = EXAMPLE.read_bytes()
    page.goto(f"{host.address}example.html")
    for text, answer in (
        ("617", "Yes."),
        (kingsley.format_position(kingsley.deal(2, rules="pysol")), "No."),
        ("<b>", "<b>"),
    ):
        page.fill("#position", text)
        page.click("#ask")
        expect(page.locator("#answer")).to_contain_text(answer, **STARTS)
    assert len(EXAMPLE.read_text("utf-8").splitlines()) <= 20


@pytest.mark.exhaustive
def test_the_type_declarations_fit_the_answers(library, tmp_path):
    unseen = kingsley.deal(1).hidden().to_json()
    answers = [
        ("Deal", library("deal", 1)),
        *(("Solution", library("solve", seed, furthest=True, shortest=True)) for seed in (1, 7)),
        *(("Hint", library("hint", subject)) for subject in (1, 7, unseen)),
        *(("Review", library("review", subject, moves="s-w s-w s-w s-w", rules="pysol")) for subject in (4, 2)),
        ("Review", library("review", {"position": unseen, "moves": []})),
        *(("Grade", library("grade", seed)) for seed in (1, 7)),
    ]
    lines = [f"const answer{n}: kingsley.{kind} = {json.dumps(answer)};" for n, (kind, answer) in enumerate(answers)]
    (tmp_path / "use.ts").write_text("\n".join(['import * as kingsley from "./kingsley.js";', *lines]))
    shutil.copy(SITE / "kingsley.d.ts", tmp_path)
    check = "npx --yes --package typescript@5.9.3 tsc --noEmit --strict --target es2022 --module nodenext use.ts"
    result = subprocess.run(check.split(), cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
