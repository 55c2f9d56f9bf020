// The service worker. The server puts RELEASE above this: a name, and the addresses to keep.

// Milliseconds that a page may take before we answer from memory. Added rules take longer to search.
const patience = (request) => (/[?&]with=/.test(request.url) ? 8000 : 4000);

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(RELEASE.name).then((cache) => cache.addAll(RELEASE.kept)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => {
  const tidy = async () => {
    for (const name of await caches.keys()) if (name !== RELEASE.name) await caches.delete(name);
    await self.clients.claim();
  };
  event.waitUntil(tidy());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && !path.endsWith("/offline")) {
    event.respondWith(page(request, path));
  } else if (RELEASE.kept.includes(path)) {
    event.respondWith(kept(path).then((response) => response ?? fetch(request)));
  }
});

const kept = (path) => caches.match(path, { cacheName: RELEASE.name, ignoreVary: true });

/** The real page if it comes in time. A proxy's 502 or 504 means that the site is out of reach too. */
async function page(request, path) {
  const fetching = fetch(request);
  const timeUp = new Promise((resolve) => setTimeout(resolve, patience(request)));
  const response = await Promise.race([fetching.catch(() => null), timeUp]);
  if (response && ![502, 504].includes(response.status)) return response;
  const root = /^\/24(\/|$)/.test(path) ? "/24" : "";
  const name = path.startsWith(`${root}/instructions`) ? "instructions" : "offline";
  return (await kept(`${root}/${name}`)) ?? fetching;
}
