"""This module gathers the licences of all that the site bundles."""

import json
from email import message_from_bytes
from pathlib import Path

from kingsley.browser.building.libraries import LICENCES_FOLDER, PYODIDE
from kingsley.browser.building.tools import PACKAGE, files_in

_RUNTIME = f"""\
The site runs on {PYODIDE}, by the Pyodide contributors and Mozilla, under MPL-2.0.
Its source is at https://github.com/pyodide/pyodide.

Pyodide holds CPython, by the Python Software Foundation, under Python-2.0. Here its standard library is compiled to
bytecode without docstrings, and some of its modules are left out. Pyodide's interpreter also holds code from:

  Emscripten, musl, libffi, Expat and HACL*, each by its authors, under MIT
  LLVM's runtime libraries, under Apache-2.0 with LLVM-exception
  zlib, by Jean-loup Gailly and Mark Adler, under Zlib
  bzip2, by Julian Seward, under bzip2-1.0.6
  Zstandard, by Meta Platforms, under BSD-3-Clause
  mpdecimal, by Stefan Krah, under BSD-2-Clause
  XZ Utils, under 0BSD, and SQLite, which is in the public domain

The package python-sat holds several SAT solvers by other authors. The site runs only CaDiCaL, by Armin Biere and
others, under MIT. The source of all of them is at https://github.com/pysathq/pysat.

The texts of those licences follow, and then those of the Python packages."""
_RUNTIME_LICENCES = [
    "MPL-2.0",
    "Python-2.0",
    "MIT",
    "Apache-2.0",
    "Zlib",
    "bzip2-1.0.6",
    "BSD-3-Clause",
    "BSD-2-Clause",
    "0BSD",
]


def licences(libraries: Path) -> str:
    sections = {"Kingsley": (PACKAGE.parents[1] / "LICENSE").read_text("utf-8"), "Pyodide": _RUNTIME}
    for name in _RUNTIME_LICENCES:
        sections[name] = json.loads((libraries / LICENCES_FOLDER / f"{name}.json").read_bytes())["licenseText"]
    for folder in sorted((libraries / "installed").glob("*.dist-info")):
        metadata = message_from_bytes((folder / "METADATA").read_bytes())
        files = [file for file in files_in(folder) if "LICEN" in file.relative_to(folder).as_posix().upper()]
        if not files:
            raise ValueError(f"{folder.name} has no licence")
        sections[f"{metadata['Name']} {metadata['Version']}"] = "\n\n".join(file.read_text("utf-8") for file in files)
    (locale_licence,) = libraries.glob("parts/*/babel/locale-data/LICENSE*")
    sections["The Unicode data in Babel"] = locale_licence.read_text("utf-8")
    return (
        "\n\n".join(f"{'=' * 100}\n{title}\n{'=' * 100}\n\n{text.strip()}" for title, text in sections.items()) + "\n"
    )
