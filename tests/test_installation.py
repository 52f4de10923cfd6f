"""The package as users get it, and the engine under other settings of Numba."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kingsley
from kingsley.kernels.search.pooled import search_pooled
from sample_games import first_quick

ROOT = Path(__file__).resolve().parents[1]
# The same work for each setting. It prints what must not depend on them.
WORK = """
import kingsley
for rules in ("written", "pysol"):
    for method in ("auto", "dfs"):
        solution = kingsley.solve(kingsley.deal(32_001, rules=rules), method=method, max_nodes=1500)
        print(solution.nodes, solution.moves)
print(kingsley.rate(player="greedy", deals=3, jobs=1).nodes)
"""


def python(*arguments, path=ROOT / "solver", cwd=ROOT, **environment):
    environment = os.environ | {"PYTHONPATH": str(path)} | {name: str(value) for name, value in environment.items()}
    run = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, env=environment, cwd=cwd
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run


def test_the_public_names_all_load():
    assert all(callable(getattr(kingsley, name)) for name in kingsley.__all__)
    with pytest.raises(AttributeError):
        _ = kingsley.engine_internals


@pytest.fixture
def site(tmp_path):
    """A folder with the contents of a newly built wheel."""
    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    return tmp_path / "site"


def test_the_wheel_has_every_file_and_solves_a_deal(site, tmp_path):
    def files_in(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}

    assert files_in(site / "kingsley") == files_in(ROOT / "solver" / "kingsley")
    settings = {"path": site, "cwd": tmp_path, "NUMBA_DISABLE_JIT": 1}
    assert python("-c", "from kingsley import *; print(deal.__code__.co_filename)", **settings).stdout.startswith(
        str(site)
    )
    solved = python("-m", "kingsley", "solve", "1", "--json", "--html", "game.html", "--language", "fr", **settings)
    assert json.loads(solved.stdout)["verdict"] == "winnable" and (tmp_path / "game.html").exists()


@pytest.mark.exhaustive
def test_a_wheel_runs_from_a_folder_that_cannot_take_a_cache(site, tmp_path):
    (site / "kingsley" / "kernels" / "__pycache__").touch()  # Unlike a missing write bit, this stops root too.
    settings = {"path": site, "cwd": tmp_path, "XDG_CACHE_HOME": tmp_path / "cache", "NUMBA_CACHE_DIR": ""}
    command = "-m", "kingsley", "rate", "--player", "casual", "--deals", "1", "--json"  # The least to compile.
    first, second = python(*command, **settings), python(*command, **settings)
    assert "Compiling" in first.stderr and "Compiling" not in second.stderr
    assert json.loads(second.stdout)["deals"] == 1 and first.stderr.count("Compiling") == 1
    smallest = min((tmp_path / "cache").rglob("*.nbc"), key=lambda file: file.stat().st_size)
    whole = smallest.read_bytes()
    for damaged in (whole[:-9], whole[:-900] + bytes(50) + whole[-850:]):
        smallest.write_bytes(damaged)
        assert "Compiling" in python(*command, **settings).stderr and smallest.read_bytes() != damaged


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_that_is_forked_during_a_compile_can_compile():
    code = """
import os, signal, threading, time
from kingsley.solving.bridge.compiling import prepare
begun = threading.Event()
threading.Thread(target=prepare, args=("slow", lambda: (begun.set(), time.sleep(0.5)))).start()
begun.wait()
if os.fork() == 0:
    signal.alarm(20)
    prepare("next", lambda: None)
    os._exit(0)
print(os.wait()[1])
"""
    assert python("-c", code).stdout == "0\n"


def test_a_second_process_compiles_nothing():
    python("-c", WORK)
    assert "Compiling" not in python("-c", WORK).stderr


def test_an_easy_deal_loads_only_the_search_that_it_reaches():
    code = """
import kingsley
from kingsley.solving.proving.searcher import search_beam, search_depth_first, search_pooled
print(kingsley.solve(kingsley.deal(2)).verdict)
print(*(len(search.signatures) for search in (search_pooled, search_beam, search_depth_first)))
"""
    assert python("-c", code).stdout.splitlines() == ["winnable", "1 0 0"]


def test_a_game_compiles_nothing_that_only_the_others_need():
    kingsley.solve(kingsley.deal(1))
    two_way = [
        code for file in Path(search_pooled.stats.cache_path).glob("*.nbc") if b"TwoWay" in (code := file.read_bytes())
    ]
    assert sum(b"7two_way" in code for code in two_way) >= 2
    assert not any(name in code for code in two_way for name in (b"8four_way", b"4ring", b"8building"))


def test_the_engine_searches_alike_compiled_and_not():
    assert python("-c", WORK).stdout == python("-W", "error", "-c", WORK, NUMBA_DISABLE_JIT=1).stdout


@pytest.mark.exhaustive  # It compiles the engine a second time.
@pytest.mark.parametrize("selection", ["acey-and-kingsley or overflows", "racing or deuces"])
def test_no_kernel_reads_or_writes_out_of_bounds(selection):
    files = "tests/solving/test_solver.py", "tests/solving/test_overflows.py", "tests/solving/test_players.py"
    python("-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", selection, *files, NUMBA_BOUNDSCHECK=1)


def test_bench_gives_the_same_node_count_every_time():
    command = "-m", "kingsley", "bench", "--json", "--deals", 5, "--rounds", 1
    first, second = (json.loads(python(*command).stdout) for _ in range(2))
    assert first["nodes"] == second["nodes"] == sum(method["nodes"] for method in first["methods"].values()) > 0


SYSTEMS = [
    ("x86_64-apple-darwin",),
    ("aarch64-pc-windows-msvc",),
    ("aarch64-apple-darwin",),
    ("x86_64-pc-windows-msvc",),
    ("x86_64-unknown-linux-gnu",),
    ("aarch64-unknown-linux-gnu",),
]


@pytest.mark.parametrize(("system",), first_quick(2, SYSTEMS))
def test_every_dependency_has_a_wheel(system):
    """Like the installation before the tests, this asks the package index."""
    options = "--quiet", "--only-binary", ":all:", "--python-version", "3.13", "--python-platform", system
    chosen = python("-m", "uv", "pip", "compile", *options, "--no-annotate", "--no-header", "pyproject.toml").stdout
    assert "numba==" in chosen and ("python-sat==" in chosen) == (system != "aarch64-pc-windows-msvc")


def test_all_but_the_sat_model_works_without_its_solver():
    code = """
import sys
sys.modules["pysat"] = None
import kingsley
print(kingsley.solve(kingsley.deal(7), method="exact").verdict)
open_deal = kingsley.solve(kingsley.deal(70_008_454, rules="pysol"), method="exact", max_nodes=100)
print(open_deal.verdict)
try:
    kingsley.solve(kingsley.deal(1), method="sat")
except kingsley.InputError as error:
    print(error)
"""
    lost, not_decided, refusal = python("-c", code).stdout.splitlines()
    assert (lost, not_decided) == ("unwinnable", "undecided") and "python-sat, which is not installed" in refusal
