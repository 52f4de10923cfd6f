// Downloading the site's large files.

import { PART_SIZES } from "./contents.js";
import { NOT_LOADED, failure } from "./failures.js";

export const PYTHON_PARTS = ["interpreter", "loader", "standard-library", "kingsley"];
export const ENGINE_PART = "engine";
export const watchers = { onBytes() {}, async onDownload() {} };
const downloads = new Map();

/** Returns a promise of the compressed part, as a Blob that workers share. After a failure, it tries again. */
export function part(name) {
  if (!downloads.has(name)) {
    downloads.set(name, download(name).catch((cause) => {
      downloads.delete(name);
      throw failure(NOT_LOADED, cause);
    }));
  }
  return downloads.get(name);
}

async function download(name) {
  const address = new URL(`${name}.bin`, import.meta.url);
  const response = await fetch(address);
  const counter = new TransformStream({
    transform(chunk, output) {
      watchers.onBytes(name, chunk.length);
      output.enqueue(chunk);
    },
  });
  const blob = await new Response(response.body.pipeThrough(counter)).blob();
  if (!response.ok || blob.size !== PART_SIZES[name]) throw new Error(`${address}: ${response.status}`);
  await watchers.onDownload(address, blob);
  return blob;
}
