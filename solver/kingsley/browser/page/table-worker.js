// The worker that knows the rules and keeps the games. table_worker.py does the work.

import { serve, startPython } from "./python.js";
import { Storage } from "./storage.js";

let table;
let storage;

async function withStorage(work) {
  const { result, ...keeping } = await storage.around(work);
  return { ...JSON.parse(result), ...keeping };
}

serve({
  async start(...parts) {
    await startPython(...parts);
    table = python.pyimport("kingsley.browser.table_worker");
    storage = new Storage(table);
  },
  async respond(request, body = "") {
    // One byte too many is enough to have a large file refused.
    const bytes = new Uint8Array(await new Blob([body]).slice(0, table.MAX_REQUEST_BYTES + 1).arrayBuffer());
    return withStorage(() => table.respond(JSON.stringify(request), bytes));
  },
  finish: (name, outcome) => withStorage(() => table.finish(name, JSON.stringify(outcome))),
});
