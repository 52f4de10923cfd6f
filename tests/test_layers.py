"""The design that docs/development.md describes."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import kingsley

PACKAGE = Path(kingsley.__file__).parent
IN_THE_KERNELS = [
    "environment",
    "players",
    "expert",
    "routing",
    "referee",
    "search",
    "scoring",
    "bounds",
    "kinds",
    "core",
]
KERNELS = [f"kernels/{name}" for name in IN_THE_KERNELS]
# From the top down.
FRONTS = ["browser", "training", "gym", "cli", "web"]
ABOVE_THE_KERNELS = [*FRONTS, "present", "analysis", "coaching", "solving", "checking", "sat"]
LAYERS = [*ABOVE_THE_KERNELS, *KERNELS, "formats", "game"]


def nodes_in(layer):
    paths = [*(PACKAGE / layer).rglob("*.py"), *PACKAGE.glob(f"{layer}.py")]
    return [(path, node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def imports_of(layer):
    """Late imports too, as paths such as "kingsley/game/rules/GAMES/"."""
    for path, node in nodes_in(layer):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            parent = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((path.name, f"{parent}{alias.name}/".replace(".", "/")) for alias in node.names)


def test_every_module_is_in_a_layer():
    modules = {f"{path.relative_to(PACKAGE).with_suffix('').as_posix()}/" for path in PACKAGE.rglob("*.py")}
    others = {name for name in modules if not name.startswith(tuple(f"{layer}/" for layer in LAYERS))}
    assert others == {"__init__/", "__main__/", "_version/", "kernels/__init__/"}


def test_no_modules_import_each_other_in_a_circle():
    """Late imports and those for types count too."""
    names = {path: ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in PACKAGE.rglob("*.py")}
    imports = {name: set() for name in names.values()}
    for path, node in (each for layer in LAYERS for each in nodes_in(layer)):
        if isinstance(node, ast.ImportFrom):
            imports[names[path]] |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    TopologicalSorter(imports).prepare()
    assert "kingsley.game.table" in imports["kingsley.game.position"]


@pytest.mark.parametrize("folders", [("present", "web"), ("present", "web", "browser")])
def test_nor_do_the_scripts_of_the_pages(folders):
    scripts = {path.name: path.read_text("utf-8") for each in folders for path in (PACKAGE / each).rglob("*.js")}
    imports = {name: set(re.findall(r'from "\./(\S+)";', text)) for name, text in scripts.items()}
    TopologicalSorter(imports).prepare()
    assert "review.js" in imports["endings.js"]


def test_one_module_starts_all_threads():
    starters = {"Thread", "ThreadPoolExecutor", "Timer", "start_new_thread"}
    nodes = (each for layer in LAYERS for each in nodes_in(layer))
    users = {path.name for path, node in nodes if starters & {getattr(node, field, None) for field in ("id", "attr")}}
    assert users == {"background.py"}


def test_coaching_and_the_server_ask_the_engine_and_no_kernel():
    inside = "kingsley/kernels/", "kingsley/solving/proving/"
    assert not [each for layer in ("coaching", "web") for each in imports_of(layer) if each[1].startswith(inside)]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    # The cache of compiled code is keyed on the kernels alone, so they may import nothing else of ours.
    below = KERNELS[KERNELS.index(layer) :] if layer in KERNELS else [*LAYERS[LAYERS.index(layer) :], "_version"]
    below = ["sat", "game"] if layer == "sat" else below  # So that one mistake cannot be in both provers.
    below = ["checking", "sat/placements", "game"] if layer == "checking" else below
    below = (
        [layer, "kernels/core"] if layer == "kernels/referee" else below
    )  # Nor in a search and the check of its wins.
    ours = [(file, name) for file, name in imports_of(layer) if name.startswith("kingsley/")]
    assert ours
    assert not [(file, name) for file, name in ours if not name.startswith(tuple(f"kingsley/{x}/" for x in below))]


def test_the_checker_of_losses_stands_on_the_plain_rules_alone():
    ours = [name for _, name in imports_of("checking/pool") if name.startswith("kingsley/")]
    assert ours and all(name.startswith("kingsley/game/") for name in ours)


@pytest.mark.parametrize("layer", ["solving", "coaching"])
def test_only_a_proof_can_say_unwinnable(layer):
    """Elsewhere the verdict may be compared with, but not handed out."""
    nodes = nodes_in(layer)
    compared = {id(side) for _, node in nodes if isinstance(node, ast.Compare) for side in ast.iter_child_nodes(node)}
    spellings = {"id": "UNWINNABLE", "attr": "UNWINNABLE", "value": "unwinnable"}
    users = {
        path.name
        for path, node in nodes
        if id(node) not in compared and any(getattr(node, field, None) == text for field, text in spellings.items())
    }
    assert users == ({"results.py", "proofs.py"} if layer == "solving" else set())
