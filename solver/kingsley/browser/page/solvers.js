// The workers that search. There is one, and a second only while a long search keeps other questions waiting.
//
// Without special headers, nothing can signal to a busy worker. So a search is cancelled by ending its worker.

import { OUT_OF_MEMORY } from "./failures.js";
import { ENGINE_PART, part } from "./parts.js";
import { PythonWorker } from "./python-worker.js";

const MOST_SOLVERS = 2;
const LONG_SEARCH_MS = 20_000; // A worker never gives memory back, so it is replaced after such a search.

const solvers = new Set();
const partsInUse = new Set(); // A new worker gets these at once.
let queue = [];

class Solver {
  worker = new PythonWorker("solver-worker.js");
  parts = new Set();
  isBusy = false;
  isSearching = false;
  isSlow = false;
  isWornOut = false;
  // A search counts as slow once it has taken as long as this worker took to start. That suits any machine.
  patienceMs = this.worker.start(ENGINE_PART);

  async outcomeOf(order, signal) {
    await this.patienceMs;
    for (const name of partsInUse) await this.add(name);
    while (order && !signal.aborted) {
      const outcome = await this.search(order, signal);
      if (!outcome.missingPart) return outcome;
      await this.add(outcome.missingPart);
    }
  }

  async add(name) {
    if (this.parts.has(name)) return;
    await this.worker.call("unpack", await part(name));
    this.parts.add(name);
    partsInUse.add(name);
  }

  async search(order, signal) {
    const cancel = () => this.isSlow && this.worker.end(signal.reason);
    const timer = setTimeout(() => {
      this.isSlow = true;
      if (signal.aborted) cancel();
      else handOut();
    }, await this.patienceMs);
    signal.addEventListener("abort", cancel);
    const began = performance.now();
    this.isSearching = true;
    try {
      return await this.worker.call("answer", order);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      this.isSearching = this.isSlow = false;
      this.isWornOut ||= performance.now() - began > LONG_SEARCH_MS;
    }
  }
}

function freeSolver() {
  const all = [...solvers];
  const idle = all.find((solver) => !solver.isBusy);
  if (idle || all.length === MOST_SOLVERS || !all.every((solver) => solver.isSlow)) return idle;
  const added = new Solver();
  solvers.add(added);
  return added;
}

function handOut() {
  queue = queue.filter(({ signal }) => !signal.aborted);
  for (let solver; queue.length && (solver = freeSolver()); ) {
    solver.isBusy = true;
    queue.shift().take(solver);
  }
}

async function onASolver(order, signal) {
  const solver = await new Promise((take) => {
    queue.push({ take, signal });
    handOut();
  });
  try {
    return await solver.outcomeOf(order, signal);
  } catch (error) {
    solver.isWornOut = true;
    throw error;
  } finally {
    const isSpare = [...solvers].some((other) => !other.isBusy);
    if (solver.isWornOut || isSpare) {
      solver.worker.end();
      solvers.delete(solver);
    }
    solver.isBusy = false;
    handOut();
    if (order && !solvers.size) startSolver();
  }
}

/** When the SAT model gets no memory, its worker dies. The search alone can then still answer, if only "undecided". */
async function withinMemory(order, signal) {
  try {
    return await onASolver(order, signal);
  } catch (error) {
    if (error?.kind !== OUT_OF_MEMORY) throw error;
    return onASolver({ ...order, isShortOfMemory: true }, signal);
  }
}

/** Gets a worker ready before it is needed. If that fails, so will the first question, which then says why. */
export const startSolver = () => onASolver(null, new AbortController().signal).catch(() => {});

export const isPreparing = () => [...solvers].some((solver) => solver.isBusy && !solver.isSearching);

/** Returns `{ answer }`, or `{ error }` for bad input. Once `signal` is aborted, it fails at once with its reason. */
export function outcomeOf(order, signal = new AbortController().signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    withinMemory(order, signal).then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
