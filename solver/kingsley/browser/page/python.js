// Inside a worker: starting Pyodide from the site's parts, and serving the page's calls.

import { PYODIDE_INFO } from "./contents.js";
import { OUT_OF_MEMORY, kindOf } from "./failures.js";
import { loadPyodide } from "./pyodide.js";
import { unzipped } from "./unzipping.js";

const HOME = "/app";
let wasRefusedMemory = false;

/** Pyodide is then the global `python`, for the console too. */
export async function startPython(interpreter, loader, standardLibrary, ...archives) {
  watchMemory();
  const script = URL.createObjectURL(await unzipped(loader, "text/javascript").blob());
  // Pyodide can only fetch its files. This also keeps it from loading anything else.
  self.fetch = async (address) => (String(address).endsWith(".zip") ? unzipped(standardLibrary) : new Response());
  const options = {
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: { info: PYODIDE_INFO, packages: {} },
    createPyodideModule: (await import(script)).default,
    env: { PYTHONPATH: HOME },
  };
  self.python = await Promise.race([failureToInstantiate(interpreter), loadPyodide(options)]);
  URL.revokeObjectURL(script);
  for (const archive of archives) await unpack(archive);
}

/** Machine code that gets no memory can fail with any words, so the refusal itself is noted. */
function watchMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    try {
      return grow.call(this, pages);
    } catch (error) {
      wasRefusedMemory = true;
      throw error;
    }
  };
}

/** Gives Pyodide the module that is compiled already. It only logs a failure of that step, and would wait for ever. */
function failureToInstantiate(module) {
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (response, imports) => {
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject);
      return instantiating.then((instance) => ({ instance, module }));
    };
  });
}

export async function unpack(archive) {
  const bytes = await unzipped(archive).arrayBuffer();
  python.unpackArchive(bytes, "zip", { extractDir: HOME });
  bytes.transfer?.(0); // This frees them now. A worker may go on for long without collecting its garbage.
  python.runPython("import importlib; importlib.invalidate_caches()");
}

/** Calls are served one at a time, in order. */
export function serve(actions) {
  let queue = Promise.resolve();
  async function answer({ action, values }) {
    wasRefusedMemory = false;
    try {
      postMessage({ result: await actions[action](...values) });
    } catch (error) {
      console.error(error);
      postMessage({ failure: wasRefusedMemory ? OUT_OF_MEMORY : kindOf(error), cause: String(error) });
    }
  }
  self.onmessage = ({ data }) => (queue = queue.then(() => answer(data)));
}
