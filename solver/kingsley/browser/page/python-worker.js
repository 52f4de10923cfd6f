// A worker that runs Python, as the page sees it. python.js is its other side.

import { CRASHED, NOT_LOADED, failure, kindOf } from "./failures.js";
import { PYTHON_PARTS, part } from "./parts.js";
import { unzipped } from "./unzipping.js";

let interpreter; // All workers share its machine code, which saves memory and time.

async function compiled(blob) {
  try {
    return await WebAssembly.compileStreaming(unzipped(blob, "application/wasm"));
  } catch (error) {
    interpreter = null;
    throw failure(kindOf(error), error);
  }
}

export class PythonWorker {
  #worker;
  #waiting = []; // The worker answers in order.
  #ending = null;

  constructor(script) {
    this.#worker = new Worker(new URL(script, import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => this.end(failure(event.message ? CRASHED : NOT_LOADED, event.message));
    this.#worker.onmessage = ({ data }) => {
      const caller = this.#waiting.shift();
      if (data.failure) caller?.reject(failure(data.failure, data.cause));
      else caller?.resolve(data.result);
    };
  }

  /** Returns the milliseconds that it took, apart from downloading. */
  async start(...moreParts) {
    const [wasm, ...parts] = await Promise.all([...PYTHON_PARTS, ...moreParts].map(part));
    const began = performance.now();
    await this.call("start", await (interpreter ??= compiled(wasm)), ...parts);
    return performance.now() - began;
  }

  call(action, ...values) {
    return new Promise((resolve, reject) => {
      if (this.#ending) return reject(this.#ending);
      this.#worker.postMessage({ action, values });
      this.#waiting.push({ resolve, reject });
    });
  }

  /** This stops even a search, and frees all the worker's memory. Calls that are waiting fail with `reason`. */
  end(reason = failure(CRASHED)) {
    this.#ending ??= reason;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(this.#ending);
  }
}
