// The worker that searches. solver_worker.py does the work.

import { serve, startPython, unpack } from "./python.js";

let solver;

serve({
  async start(...parts) {
    await startPython(...parts);
    solver = python.pyimport("kingsley.browser.solver_worker");
  },
  unpack,
  answer: (order) => JSON.parse(solver.answer(JSON.stringify(order))),
});
