"""This module makes the site's parts: the large files that its workers are given."""

import shutil
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED

import numba

from kingsley.browser.building import libraries
from kingsley.browser.building.tools import (
    BUILDING,
    PACKAGE,
    archive,
    compressed,
    contents_of,
    files_in,
    made_once,
    run,
    side_by_side,
)
from kingsley.browser.parts import ENGINE, KERNELS, SAT_MODEL, weights_part
from kingsley.game.language import LANGUAGES
from kingsley.game.rules import GAMES
from kingsley.game.variant import find_variant
from kingsley.solving import weights
from kingsley.solving.bridge.shapes import kind_of

_NOT_BUNDLED = "training/", "gym/", "browser/building/", "browser/page/"
_BUNDLED_SUFFIXES = ".py", ".pyi", ".po", ".html"
_WITH_ASSERTIONS = 0  # Some of ours guard verdicts.


def fetched_libraries(work: Path) -> Path:
    inputs = [
        path.read_bytes() for path in (libraries.REQUIREMENTS, Path(libraries.__file__), BUILDING / "bytecode.mjs")
    ]
    return made_once(work, "libraries", [*inputs, *map(str.encode, LANGUAGES)], libraries.fetch_libraries)


def compiled_kernels(work: Path) -> Path:
    folders = [PACKAGE / name for name in ("kernels", "solving", "game")]
    sources = [file for folder in folders for file in files_in(folder) if file.suffix == ".py"]
    sources += [BUILDING / "entries.py", BUILDING / "wasm.py", BUILDING.parent / "signatures.py"]
    return made_once(work, "kernels", [numba.__version__.encode(), *map(Path.read_bytes, sources)], _compile_kernels)


def _compile_kernels(folder: Path) -> None:
    """Games of one kind, with as many reserves, have the same entries."""
    games = {(type(kind_of(find_variant(name))), game.reserves): name for name, game in GAMES.items()}

    def compile_game(name: str) -> None:
        (own_folder := folder / name).mkdir()
        run(sys.executable, "-m", "kingsley.browser.building.entries", name, own_folder)

    side_by_side(compile_game, games.values())


def site_parts(work: Path, fetched: Path, kernels: Path) -> dict[str, bytes]:
    """Return each part by its name, compressed."""
    theirs = {folder.name: contents_of(folder) for folder in (fetched / "parts").iterdir()}
    weights_files = {_name_of(file): file for file in weights.FOLDER.glob("*.npz")}
    ours = _own_bytecode(work, fetched) | dict.fromkeys(weights_files, b"")
    modules = {f"{KERNELS}/{file.name}": file.read_bytes() for file in files_in(kernels)}
    parts = {
        "interpreter": (fetched / libraries.PYODIDE_FOLDER / "pyodide.asm.wasm").read_bytes(),
        "loader": (fetched / libraries.PYODIDE_FOLDER / "pyodide.asm.mjs").read_bytes(),
        libraries.STANDARD_LIBRARY: archive(theirs[libraries.STANDARD_LIBRARY], ZIP_DEFLATED),  # It stays in memory.
        "kingsley": archive(theirs[libraries.COMMON] | ours),
        ENGINE: archive(theirs[ENGINE] | modules),
        SAT_MODEL: archive(theirs[SAT_MODEL]),
        **{weights_part(file): archive({name: file.read_bytes()}) for name, file in sorted(weights_files.items())},
    }
    return dict(zip(parts, side_by_side(compressed, parts.values()), strict=True))


def _name_of(file: Path) -> str:
    return file.relative_to(PACKAGE.parent).as_posix()


def _own_bytecode(work: Path, fetched: Path) -> dict[str, bytes]:
    sources = [
        file
        for file in files_in(PACKAGE)
        if file.suffix in _BUNDLED_SUFFIXES and not file.relative_to(PACKAGE).as_posix().startswith(_NOT_BUNDLED)
    ]

    def compile_sources(folder: Path) -> None:
        for file in sources:
            (copy := folder / _name_of(file)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        libraries.compile_to_bytecode(fetched, folder, _WITH_ASSERTIONS)

    inputs = [fetched.name.encode(), *(_name_of(file).encode() + file.read_bytes() for file in sources)]
    return contents_of(made_once(work, "bytecode", inputs, compile_sources))
