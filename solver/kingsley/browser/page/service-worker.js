// Keeps one whole version of the site for use without a network. The build puts SITE above this line.
//
// A version's files lie in a folder that is named after their content. Only a few entrances lie outside it, and each
// names that folder. So a page never mixes two versions, and a new one takes over only once all of it has come.

const HOME = new URL(".", location).href;
const CACHE = `kingsley ${HOME}${SITE.folder}`;
const VERSION_FOLDER = /^[0-9a-f]{16}\//;

async function keepFile(cache, [name, integrity]) {
  const address = HOME + SITE.folder + name;
  if (!(await cache.match(address))) await cache.put(address, await fetch(address, { integrity }));
}

/** An owner may edit an entrance, and some hosts add to pages, so it has no checksum. */
async function keepEntrance(cache, [name, type]) {
  const text = await (await fetch(HOME + name, { cache: "no-cache" })).text();
  if (!text.includes(SITE.folder)) throw new Error(name);
  await cache.put(HOME + name, new Response(text, { headers: { "Content-Type": type } }));
}

async function keepEverything() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(SITE.checksums).map((file) => keepFile(cache, file)));
  await Promise.all(Object.entries(SITE.entrances).map((entrance) => keepEntrance(cache, entrance)));
  await skipWaiting();
}

/** Caches are listed oldest first. A later one may be that of the next version, and an open tab locks its own. */
async function dropOlderVersions() {
  const names = await caches.keys();
  const prefix = `kingsley ${HOME}`;
  for (const name of names.slice(0, Math.max(names.indexOf(CACHE), 0))) {
    if (name.startsWith(prefix) && VERSION_FOLDER.test(name.slice(prefix.length))) {
      await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && caches.delete(name));
    }
  }
}

async function keptOrFetched(request, address, options) {
  return (await caches.match(address, { ignoreVary: true, ...options }).catch(() => null)) ?? fetch(request);
}

self.oninstall = (event) => event.waitUntil(keepEverything());
self.onactivate = (event) => event.waitUntil(clients.claim());
self.onfetch = (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  const name = request.url.slice(HOME.length).replace(/[?#].*/, "") || "index.html";
  if (Object.hasOwn(SITE.entrances, name)) event.respondWith(keptOrFetched(request, HOME + name, { cacheName: CACHE }));
  else if (VERSION_FOLDER.test(name)) event.respondWith(keptOrFetched(request, HOME + name));
  if (name === "index.html") event.waitUntil(dropOlderVersions());
};
