// The site's parts are compressed by the build, so that no server has to do it.

export function unzipped(blob, type = "application/zip") {
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}
