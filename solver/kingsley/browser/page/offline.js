// Keeping the site for use without a network. Browsers allow that only on https and on localhost.

import { watchers } from "./parts.js";

const CACHE = `kingsley ${new URL(".", import.meta.url)}`; // service-worker.js has the same name for it.

/** What the page has downloaded, the service worker need not download again. */
export function keepDownloads() {
  // While the lock is held, a newer version leaves this one's files in the cache.
  navigator.locks?.request(CACHE, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  watchers.onDownload = async (address, blob) => {
    try {
      const cache = await caches.open(CACHE);
      if (!(await cache.match(address))) await cache.put(address, new Response(blob));
    } catch {
      // The site still works online.
    }
  };
}

export async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // The site still works online.
  }
}
