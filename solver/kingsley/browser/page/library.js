// The functions of kingsley.js. docs/site.md describes them, and commands.py runs them.

import { CRASHED, NOT_LOADED, OUT_OF_MEMORY, UNSUPPORTED, failure } from "./failures.js";
import { outcomeOf } from "./solvers.js";

const MESSAGES = {
  [UNSUPPORTED]: "this browser cannot run Kingsley, which needs a recent one with WebAssembly",
  [NOT_LOADED]: "part of Kingsley could not be loaded: it needs a connection, and the same origin as the page",
  [OUT_OF_MEMORY]: "this browser has too little memory for Kingsley",
  [CRASHED]: "something went wrong in Kingsley: the console has the cause",
};

const badInput = (message) => Object.assign(new Error(message), { name: "InputError" });

function asText(subject) {
  if (Number.isInteger(subject) && !Number.isSafeInteger(subject)) {
    throw badInput(`the seed ${subject} is too large for a number: give it as a string`);
  }
  return typeof subject === "object" && subject ? JSON.stringify(subject) : String(subject);
}

/** JSON has no big integers, and would turn NaN into null. */
const asOption = (value) => (["number", "bigint"].includes(typeof value) ? String(value) : value);

async function run(name, subject, options) {
  const { signal, ...others } = options ?? {};
  const given = Object.entries(others).filter(([, value]) => value !== undefined && value !== null);
  const command = [name, asText(subject), Object.fromEntries(given.map(([key, value]) => [key, asOption(value)]))];
  try {
    if (!(self.WebAssembly && self.Worker && self.DecompressionStream)) throw failure(UNSUPPORTED);
    const { answer, error } = await outcomeOf({ command: JSON.parse(JSON.stringify(command)) }, signal ?? undefined);
    if (error) throw badInput(error);
    return answer;
  } catch (error) {
    throw MESSAGES[error?.kind] ? new Error(MESSAGES[error.kind], { cause: error.cause }) : error;
  }
}

export const deal = (seed, options) => run("deal", seed, options);
export const solve = (subject, options) => run("solve", subject, options);
export const hint = (subject, options) => run("hint", subject, options);
export const review = (subject, options) => run("review", subject, options);
export const grade = (subject, options) => run("grade", subject, options);
