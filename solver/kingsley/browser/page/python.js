// Inside a worker: starting Pyodide from the site's parts, and serving the page's calls.

import { PYODIDE_INFO } from "./contents.js";
import { CRASHED, OUT_OF_MEMORY, UNSUPPORTED } from "./failures.js";
import { loadPyodide } from "./pyodide.js";

const HOME = "/app";
const NO_PACKAGES = { info: PYODIDE_INFO, packages: {} };

function unzipped(bytes, type) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** Pyodide is then the global `python`, for the console too. */
export async function startPython(interpreter, loader, standardLibrary, ...archives) {
  const script = URL.createObjectURL(await unzipped(loader, "text/javascript").blob());
  // Pyodide can only fetch its files. This also keeps it from loading anything else.
  self.fetch = async (address) => unzipped(String(address).endsWith(".wasm") ? interpreter : standardLibrary, "application/wasm");
  const options = {
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: NO_PACKAGES,
    createPyodideModule: (await import(script)).default,
    env: { PYTHONPATH: HOME },
  };
  self.python = await Promise.race([failureToCompile(), loadPyodide(options)]);
  URL.revokeObjectURL(script);
  for (const archive of archives) await unpack(archive);
}

/** Pyodide only logs such a failure, and would wait for ever. */
function failureToCompile() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...values) => instantiateStreaming(...values).catch((error) => {
      reject(error);
      throw error;
    });
  });
}

export async function unpack(archive) {
  python.unpackArchive(await unzipped(archive, "application/zip").arrayBuffer(), "zip", { extractDir: HOME });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

function kindOf(error) {
  if (error instanceof WebAssembly.CompileError) return UNSUPPORTED;
  return error instanceof RangeError || error.type === "MemoryError" ? OUT_OF_MEMORY : CRASHED;
}

/** Calls are served one at a time, in order. */
export function serve(actions) {
  let queue = Promise.resolve();
  self.onmessage = ({ data: { action, values } }) => {
    queue = queue.then(() => actions[action](...values)).then(
      (result) => postMessage({ result }),
      (error) => {
        console.error(error);
        postMessage({ failure: kindOf(error), cause: String(error) });
      },
    );
  };
}
