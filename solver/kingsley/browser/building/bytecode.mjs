// Compiles the Python files of a folder in place: node bytecode.mjs PYODIDE FOLDER OPTIMIZE
//
// Bytecode is for one version of Python, so Pyodide itself does it. A browser then starts several times as fast.

import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const [home, folder, optimize] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: home + sep });
python.mountNodeFS("/sources", folder);
python.runPython(`
import pathlib, py_compile

for file in list(pathlib.Path("/sources").rglob("*.py")):
    name = str(file.relative_to("/sources"))
    py_compile.compile(file, f"{file}c", name, True, ${Number(optimize)}, py_compile.PycInvalidationMode.UNCHECKED_HASH)
    file.unlink()
`);
