// The ways in which the site itself can fail. The page and kingsley.js each have their own words for them.

export const [UNSUPPORTED, NOT_LOADED, OUT_OF_MEMORY, CRASHED] = ["unsupported", "not-loaded", "out-of-memory", "crashed"];

export const failure = (kind, cause) => Object.assign(new Error(kind, { cause }), { kind });

export function kindOf(error) {
  if (error instanceof WebAssembly.CompileError) return UNSUPPORTED;
  return error instanceof RangeError ? OUT_OF_MEMORY : CRASHED;
}
